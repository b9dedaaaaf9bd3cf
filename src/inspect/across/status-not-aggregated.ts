import { targetSchema } from '../../crd/target-schema.ts'
import { getIn, isObject, type Json } from '../../kube/json.ts'
import { nearest } from '../../text/nearest.ts'
import type { Check, Sighting } from '../check.ts'
import { EACH, namedKeys } from '../flow/shape.ts'
import type { Kind } from '../generate/kind.ts'
import { placesBelow } from '../probing/inputs.ts'
import type { Lab } from '../probing/lab.ts'
import { listOf } from '../probing/wording.ts'
import { keyOf } from '../source/nodes.ts'
import { writesIn } from '../source/writes.ts'

const isBookkeeping = (key: string): boolean => /generation$/i.test(key)

const keysOf = (value: Json | undefined): string[] => (isObject(value) ? Object.keys(value) : [])

/** What the members report on purpose: the fields that ReflectStatus names, and a sample's replica counts. */
function reportedKeys(kind: Kind, status: Json | undefined): { named: string[]; counts: string[] } {
  const named = kind.namedAt([])
  const isWhole = kind.reflection === 'whole' || kind.reflection === 'script'
  const isCount = (key: string): boolean =>
    /replicas$/i.test(key) && kind.root.at(['status', key]).seen.some((value) => typeof value === 'number')
  const sampled = kind.root.child('status').seen.flatMap(keysOf)
  const counts = isWhole
    ? sampled.filter((key) => isCount(key) && (kind.originOf([key]) || keysOf(status).includes(key)))
    : []
  return { named, counts: [...new Set(counts)].filter((key) => !named.includes(key)) }
}

function* ignoredFields({ kind, source, given }: Lab): Generator<Sighting> {
  const { itemStatus } = kind
  if (itemStatus?.children.has(EACH) || !source.flow.isComplete) return
  const status = given.args.items?.[0]?.status
  const result = getIn(given.run.results, ['aggregatedStatus', 'status']) ?? null
  const published = new Set(
    [...placesBelow({ input: 'desired', path: [], value: result })].map(({ path }) => path.at(-1)),
  )
  // A read from the item itself is reported as being at the wrong level.
  const read = [itemStatus, source.flow.inputs.status.children.get(EACH)].flatMap(namedKeys)
  const spelled = writesIn(source).map(({ node }) => keyOf(node))
  // A key that the script never names can only have come along with a whole status.
  if (
    keysOf(status).some(
      (key) =>
        published.has(key) &&
        !read.includes(key) &&
        !spelled.includes(key) &&
        !getIn(given.args.desired, ['status', key]),
    )
  )
    return
  // A read that finds nothing, of nearly the same name, is the one fault of both.
  const unmatched = read.filter((key) => !keysOf(status).includes(key))
  const isIgnored = (key: string): boolean =>
    !read.includes(key) && !isBookkeeping(key) && !nearest(key, unmatched)

  const { named, counts } = reportedKeys(kind, status)
  const range = source.rangeFor(undefined)
  const [unread, uncounted] = [named.filter(isIgnored), counts.filter(isIgnored)]
  if (unread.length > 0)
    yield {
      range,
      message: `ReflectStatus returns ${listOf(unread)}, which this script never reads from the items.`,
    }
  else if (uncounted.length > 0)
    yield { range, message: `The clusters report ${listOf(uncounted)}, which this script never adds up.` }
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
    message: `The CRD's scale subresource reads ${listOf(paths.map((path) => path.slice(1)))}, which this script never writes.`,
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
