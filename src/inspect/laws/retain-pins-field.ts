// Finds a Retain that always puts the member's replica count or image back.
// Retain runs last, so an edit of the template then never arrives.
//
//   desired.spec.replicas = observed.spec.replicas
import type { Args } from '../../karmada/types.ts'
import { formatPath, getIn, isObject, type Json, type JsonObject, type Path } from '../../kube/json.ts'
import type { Node } from '../../lua/syntax/nodes.ts'
import type { Field } from '../../resource/field.ts'
import { stepsOf } from '../../resource/steps.ts'
import type { Fix } from '../../text/diagnostic.ts'
import { representatives } from '../evidence/places-read.ts'
import type { ReviewedScript } from '../reviewed-script.ts'
import type { Law, Subject, Violation } from '../rule.ts'
import { changed, placesBelow, rootOf } from '../search/places.ts'
import { ifThen, layOut, replace } from '../source/edits.ts'
import { leadsTo } from '../source/origins.ts'
import type { Source } from '../source/source.ts'

/** The label with which Karmada's own rule for Deployments is asked to keep the count. */
const OPT_IN = 'resourcetemplate.karmada.io/retain-replicas'

export const retainPinsField: Law = {
  id: 'retain-pins-field',
  title: 'Retain undoes changes of the template',
  lesson:
    'Retain runs last, so scaling and rollouts never arrive. Keep the value only for objects that opt in.',
  operations: ['Retain'],
  *check(script) {
    for (const { args } of script.starts)
      for (const path of rolledOutPaths(script.subject, args)) yield* pinsOf(script, args, path)
  },
}

/** The replica counts and container images in the desired object. */
function rolledOutPaths({ sources }: Subject, args: Args): Path[] {
  const { InterpretReplica, InterpretComponent, ReviseReplica } = sources
  const counts = [InterpretReplica, InterpretComponent, ReviseReplica].flatMap(
    (source) => source?.flow.counts ?? [],
  )
  const places = [...placesBelow(rootOf(args, 'desired'))].filter(({ path, value }) => {
    if (path[0] !== 'spec') return false
    if (typeof value === 'string') return path.at(-1) === 'image'
    const isCount = counts.some((count) => count.steps.length === path.length && leadsTo(count, path))
    return typeof value === 'number' && (isCount || path.join() === 'spec,replicas')
  })
  return representatives(places).map(({ path }) => path)
}

/**
 * The object without anything that could ask for the value to be kept: labels, annotations and all other settings.
 * `keepsFrame` leaves the maps and lists that a script may take for granted.
 */
function withoutSwitches(root: Field, object: JsonObject, kept: Path, keepsFrame: boolean): JsonObject {
  function strip(value: Json, path: Path): Json | undefined {
    const steps = stepsOf(path)
    const isOnTheWay = (length: number): boolean =>
      steps.slice(0, length).every((step, i) => step === stepsOf(kept)[i])
    if (path[0] === 'status') return typeof value === 'boolean' ? undefined : descend(value, path)
    if (path[0] === 'metadata') return path.length === 2 && isObject(value) ? {} : descend(value, path)
    if (isOnTheWay(path.length) || path.length === 1) return descend(value, path)
    if (typeof value === 'object')
      return keepsFrame && root.at(steps).presence !== 'optional' ? descend(value, path) : undefined
    return path.at(-1) === 'name' && typeof path.at(-2) === 'number' ? value : undefined
  }
  function descend(value: Json, path: Path): Json {
    if (Array.isArray(value))
      return value.flatMap((item, index) => [strip(item, [...path, index]) ?? []].flat())
    if (!isObject(value)) return value
    const entries = Object.entries(value).map(([key, child]) => [key, strip(child, [...path, key])] as const)
    return Object.fromEntries(entries.filter((entry): entry is [string, Json] => entry[1] !== undefined))
  }
  return descend(object, []) as JsonObject
}

function optIn(source: Source, statement: Node): Fix {
  const condition = `(${source.parameterName(0)}.metadata.labels or {})["${OPT_IN}"] == "true"`
  const lines = ifThen(source, condition, source.textOf(statement))
  return {
    title: 'Keep it only under the retain-replicas label',
    edits: [replace(statement, layOut(source, statement, lines))],
  }
}

function* pinsOf(
  script: ReviewedScript,
  { desired = {}, observed = {} }: Args,
  path: Path,
): Generator<Violation> {
  const { source, subject } = script
  const held = getIn(observed, path)
  if (!held || typeof held === 'object') return
  const wishes =
    typeof held === 'number'
      ? [held + 2, held - 1].filter(Boolean)
      : [`${String(held).replace(/[:@][^/]*$/, '')}:next`]
  const bare = (keepsFrame: boolean): Args => ({
    desired: withoutSwitches(subject.kind.root, desired, path, keepsFrame),
    observed: withoutSwitches(subject.kind.root, observed, path, keepsFrame),
  })
  const args = script.run(bare(false)).error ? bare(true) : bare(false)

  for (const wish of wishes) {
    const field = formatPath(path)
    const trial = script.trial(`a template whose ${field} has changed`, changed(args, 'desired', path, wish))
    if (getIn(trial.run.results?.retained, path) !== held) continue
    const recording = script.record(trial)
    const write = recording.writeOf(path)
    const statement = write && source.statementOf(write.node)
    return yield {
      range: source.rangeFor(statement ?? recording.exit),
      message: `When the template changes \`${field}\` to \`${wish}\`, this puts the member's \`${held}\` back.`,
      shownBy: trial,
      fixes: () => (statement && typeof held === 'number' ? [optIn(source, statement)] : []),
      isBroken: (run, input) =>
        getIn(run(input.args).results?.retained, path) !== getIn(input.args.desired, path),
    }
  }
}
