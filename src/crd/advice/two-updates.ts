// What one update may not do, two may not either. A rule with `oldSelf` runs only where both objects have the
// value, so `self == oldSelf` on an optional field lets one update remove it and the next set it to anything.
import {
  getIn,
  isObject,
  isSameJson,
  type Json,
  type JsonObject,
  type Path,
  withIn,
} from '../../kube/json.ts'
import { without } from '../../kube/objects.ts'
import { childOf, propertyOf, schemaAt } from '../../kube/schema.ts'
import type { CompiledRule } from '../acceptance/compile-rules.ts'
import { admit, type Request } from '../object/admit.ts'
import type { RuleValues } from '../object/rules.ts'
import { isBeyondPatterns, RuleInputs, runOn, type Target } from './rule-inputs.ts'

const MAX_TRIES = 60
const MAX_REQUESTS = 4

export interface Bypass {
  /** The field that the first update removes. */
  removed: Path
  /** That update. The server accepts it, and then the one that the rule forbids. */
  request: Request
}

/** The fields inside a value that an update changes. */
function changedFields(old: Json | undefined, value: Json | undefined, path: Path): Path[] {
  if (!isObject(old) || !isObject(value)) return []
  return Object.keys(old)
    .filter((key) => Object.hasOwn(value, key) && !isSameJson(old[key], value[key]))
    .flatMap((key) => [...changedFields(old[key], value[key], [...path, key]), [...path, key]])
}

/** Innermost first. An item that leaves its list or map and comes back is a new item, which is no fault. */
function removableFields(path: Path, { old, value }: RuleValues, { endpoint }: Target): Path[] {
  let [schema, lastItem] = [endpoint.schema, -1]
  for (const [index, step] of path.entries()) {
    if (!propertyOf(schema, String(step))) lastItem = index
    schema = childOf(schema, step) ?? {}
  }
  const enclosing = path.map((_, index) => path.slice(0, index + 1)).slice(lastItem + 1)
  const inside = changedFields(old, value, []).filter((inner) =>
    propertyOf(schemaAt(schema, inner.slice(0, -1)), String(inner.at(-1))),
  )
  return [...inside.map((inner) => [...path, ...inner]), ...enclosing.reverse()]
}

function removing(object: JsonObject, path: Path): JsonObject {
  const parent = path.slice(0, -1)
  const rest = without(getIn(object, parent) as JsonObject, [String(path.at(-1))])
  return withIn(object, parent, rest) as JsonObject
}

function bypassOf(compiled: CompiledRule, forbidden: Request, target: Target): Bypass | undefined {
  const { object, old, toStatus } = forbidden
  const send = (request: Request): ReturnType<typeof admit> => admit(target.endpoint, request, target.effort)
  const isAccepted = (request: Request): boolean => !send(request).errors.some(isBeyondPatterns)
  const refusal = send(forbidden).ruleRuns.find(
    (run) => run.rule === compiled.rule && run.status === 'failed',
  )
  if (!old || !refusal) return undefined
  for (const removed of removableFields(refusal.place.path, refusal.values, target)) {
    if (getIn(old, removed) === undefined) continue
    const request = { object: removing(old, removed), old, toStatus }
    if (isAccepted(request) && isAccepted({ object, old: request.object, toStatus }))
      return { removed, request }
  }
  return undefined
}

/** Two updates that the server accepts, and that together do what the rule forbids. */
export function findBypass(compiled: CompiledRule, target: Target): Bypass | undefined {
  const program = compiled.expressions[0]?.program
  if (!program?.names.has('oldSelf')) return undefined
  const inputs = new RuleInputs(compiled, program, target)
  inputs.sampler.roams = true
  let best: Bypass | undefined
  let requests = 0
  for (const values of inputs.values(MAX_TRIES)) {
    const outcome = runOn(program, compiled, values, target.effort)
    if (outcome.status !== 'value' || outcome.value === true || !inputs.meetsSchema(values)) continue
    for (const request of inputs.requestsAround(values)) {
      const bypass = bypassOf(compiled, request, target)
      if (bypass && bypass.removed.length > (best?.removed.length ?? 0)) best = bypass
    }
    if (++requests === MAX_REQUESTS) break
  }
  return best
}
