import { targetSchema } from '../../crd/target-schema.ts'
import { getIn, isObject, type Json } from '../../kube/json.ts'
import { nearest } from '../../text/nearest.ts'
import { listedAsCode } from '../../text/words.ts'
import type { Check, Sighting } from '../check.ts'
import { EACH, namedKeys } from '../flow/shape.ts'
import type { Kind } from '../generate/kind.ts'
import type { Lab } from '../probing/lab.ts'
import { keyOf } from '../source/nodes.ts'
import { writesIn } from '../source/writes.ts'

const MAX_COMPARED = 30

const isBookkeeping = (key: string): boolean => /generation$/i.test(key)

const keysOf = (value: Json | undefined): string[] => (isObject(value) ? Object.keys(value) : [])

/** The fields that ReflectStatus names at or below these steps, and AggregateStatus leaves unread. */
function unreadAt(lab: Lab, steps: string[], candidates = lab.kind.namedAt(steps)): string[] {
  const { kind, source, given } = lab
  const field = kind.itemStatus?.at(steps)
  const reported = keysOf(getIn(given.args.items?.[0]?.status, steps))
  // A read from the item itself is reported as being at the wrong level.
  const read = [field, steps.length === 0 ? source.flow.inputs.status.at([EACH]) : undefined].flatMap(
    namedKeys,
  )
  const unread = reported.filter((key) => !field?.children.has(key)).slice(0, MAX_COMPARED)
  if (field?.children.has(EACH) || unread.some((key) => comesAlong(lab, key))) return []
  // A read that finds nothing, of nearly the same name, is the one fault of both.
  const unmatched = read.filter((key) => !reported.includes(key)).slice(0, MAX_COMPARED)
  return candidates.flatMap((key) => {
    if (!read.includes(key))
      return isBookkeeping(key) || nearest(key, unmatched) ? [] : [...steps, key].join('.')
    return field?.children.get(key)?.children.size ? unreadAt(lab, [...steps, key]) : []
  })
}

/** A key in the result that the script never names can only have come along with a whole table. */
function comesAlong({ source, given }: Lab, key: string): boolean {
  const holds = (value: Json | undefined): boolean =>
    typeof value === 'object' &&
    Object.entries(value ?? {}).some(([name, child]) => name === key || holds(child))
  const isSpelled = writesIn(source).some(({ node }) => keyOf(node) === key)
  return (
    holds(getIn(given.run.results, ['aggregatedStatus', 'status'])) &&
    !isSpelled &&
    !holds(given.args.desired?.status)
  )
}

/** The replica counts of the samples that reach the items with a whole status. */
function sampledCounts(kind: Kind): string[] {
  if (kind.reflection !== 'whole' && kind.reflection !== 'script') return []
  const isCount = (key: string): boolean =>
    /replicas$/i.test(key) && kind.root.at(['status', key]).seen.some((value) => typeof value === 'number')
  return [...new Set(kind.root.child('status').seen.flatMap(keysOf))].filter(
    (key) => isCount(key) && kind.originOf([key]),
  )
}

function* ignoredFields(lab: Lab): Generator<Sighting> {
  const { kind, source } = lab
  if (!source.flow.isComplete) return
  const range = source.rangeFor(undefined)
  const [unread, uncounted] = [unreadAt(lab, []), unreadAt(lab, [], sampledCounts(kind))]
  if (unread.length > 0)
    yield {
      range,
      message: `ReflectStatus returns ${listedAsCode(unread, 3)}, which this script never reads from the items.`,
    }
  else if (uncounted.length > 0)
    yield {
      range,
      message: `The clusters report ${listedAsCode(uncounted, 3)}, which this script never adds up.`,
    }
}

function* unwrittenScalePaths({ kind, source, given }: Lab): Generator<Sighting> {
  const { statusReplicasPath, labelSelectorPath } = targetSchema(kind.context.crd, kind.target)?.scale ?? {}
  const written = writesIn(source).map(({ node }) => keyOf(node))
  const isUnwritten = (path: string): boolean => {
    const steps = path.split('.').slice(1)
    const isPublished = getIn(given.run.results, ['aggregatedStatus', ...steps]) !== undefined
    const isReflected = getIn(given.args.items?.[0], steps) !== undefined
    const isCopiedWhole = kind.itemStatus?.children.size === 0 || kind.itemStatus?.children.has(EACH)
    if (isCopiedWhole && kind.reflection !== 'script') return false
    return !isPublished && (isReflected || !written.includes(steps.at(-1)))
  }
  const paths = [statusReplicasPath, labelSelectorPath]
    .filter((path) => path !== undefined)
    .filter(isUnwritten)
  if (paths.length === 0) return
  yield {
    range: source.rangeFor(undefined),
    message: `The CRD's scale subresource reads ${listedAsCode(
      paths.map((path) => path.slice(1)),
      3,
    )}, which this script never writes.`,
  }
}

export const statusNotAggregated: Check = {
  *probe(lab) {
    const isFull = lab.isGuess && (lab.given.args.items?.length ?? 0) > 1
    if (lab.operation !== 'AggregateStatus' || !isFull || !lab.isFirst('aggregated')) return
    yield* ignoredFields(lab)
    yield* unwrittenScalePaths(lab)
  },
}
