import { dequal } from 'dequal'
import { objectInputsOf } from '../../karmada/inputs/arguments.ts'
import type { InputName, Operation } from '../../karmada/operations.ts'
import type { Args, Read } from '../../karmada/types.ts'
import { getIn, isObject, type Json, type JsonObject, type Path } from '../../kube/json.ts'
import { stepsOf } from '../flow/shape.ts'
import { changed, describePlace, valueIn } from '../probing/inputs.ts'
import { fill, identityKeyOf } from './fill.ts'
import { candidatesFor, typeOf } from './guess.ts'
import type { Kind } from './kind.ts'
import type { Slot } from './slot.ts'
import { reportingMember, withoutStatus } from './starts.ts'

export interface Variation {
  /** The input, as a noun phrase: "an object without status". */
  name: string
  args: Args
}

/** Whether a cluster could really produce the input without this field. */
export function mayBeAbsent(kind: Kind, input: InputName, path: Readonly<Path>): boolean {
  const slot = kind.slotOf(input, path)
  if (slot?.presence !== 'optional') return false
  if (input !== 'status' || kind.reflection === 'whole' || kind.reflection === 'unknown') return true
  // ReflectStatus may fill the gap, or always set the field itself.
  const inStatus = stepsOf(path.slice(2))
  if (!kind.originOf(inStatus)) return false
  const member = { observed: reportingMember(kind) }
  const { observed = {} } = changed(member, 'observed', slot.steps, undefined)
  const status = kind.reflect(observed)
  return status !== undefined && getIn(status, inStatus) === undefined
}

function otherValues(slot: Slot, value: Json | undefined): Json[] {
  if (value === undefined) {
    if (!slot.exists || (slot.steps[0] === 'metadata' && slot.presence === 'always')) return []
    // A field that only a run has shown may be a map, whose own fields the next run shows.
    const values = ['map', 'list'].includes(typeOf(slot)) ? [fill(undefined, slot)] : candidatesFor(slot)
    return slot.shape.uses.has('read') ? values : [{}, ...values]
  }
  if (Array.isArray(value)) {
    const least = slot.schema?.minItems ?? (slot.presence === 'always' ? 1 : 0)
    return [value.slice(1), value.slice(0, -1), []].filter(
      ({ length }) => length >= least && length < value.length,
    )
  }
  const isIdentity = slot.parent?.steps.at(-1) === 0 && identityKeyOf(slot.parent) === slot.key
  if (isObject(value) || isIdentity || ['map', 'list'].includes(typeOf(slot))) return []
  if (slot.steps.length === 1 && (slot.key === 'kind' || slot.key === 'apiVersion')) return []
  const near = typeof value === 'number' && value > 1 && !slot.schema?.enum ? [value - 1] : []
  return [...new Set([...near, ...candidatesFor(slot)])].filter(
    (other) => other !== value && typeof other === typeof value,
  )
}

const shown = (value: Json): string =>
  Array.isArray(value) ? `cut to ${value.length}` : isObject(value) ? 'set' : `at ${JSON.stringify(value)}`

/** Every one-step change of one place: its other values, and its absence. */
export function* variationsAt(
  kind: Kind,
  operation: Operation,
  args: Args,
  { input, path }: Omit<Read, 'line'>,
): Generator<Variation> {
  const slot = kind.slotOf(input, path)
  const value = valueIn(args, input, path)
  const isReflected = input === 'status' && kind.reflection === 'script'
  if (!slot || (value === undefined && (typeof path.at(-1) === 'number' || isReflected))) return
  const { holder, field } = describePlace(operation, args, { input, path })
  const absence = value !== undefined && mayBeAbsent(kind, input, path) ? [undefined] : []
  // Two items of one list do not share a name.
  const siblings = /^(name|id|key|port)$/.test(slot.key) ? valueIn(args, input, path.slice(0, -2)) : []
  const taken = Array.isArray(siblings) ? siblings.map((item) => getIn(item, [slot.key])) : []
  for (const other of [...otherValues(slot, value).filter((each) => !taken.includes(each)), ...absence]) {
    const change =
      other === undefined
        ? `without ${field}`
        : `with ${field} ${value === undefined && typeof other === 'object' ? 'set' : shown(other)}`
    yield { name: `${holder} ${change}`, args: changed(args, input, path, other) }
    if (input !== 'status' || !args.items || args.items.length < 2 || path[0] !== args.items.length - 1)
      continue
    const inAll = args.items.reduce(
      (all, _, index) =>
        valueIn(all, input, path.with(0, index).slice(0, -1)) === undefined
          ? all
          : changed(all, input, path.with(0, index), other),
      args,
    )
    yield { name: `all clusters ${change}`, args: inAll }
  }
}

/** The changes that are no field's: fewer clusters, a cluster in trouble, another count. */
export function* callVariations(kind: Kind, operation: Operation, args: Args): Generator<Variation> {
  const { items, replicas } = args
  if (items) {
    const last = items.length - 1
    yield { name: 'a binding with no status items yet', args: { ...args, items: undefined } }
    yield { name: 'an empty list of status items', args: { ...args, items: [] } }
    yield { name: 'a single cluster', args: { ...args, items: items.slice(0, 1) } }
    if (last < 0) return
    yield { name: 'an unhealthy cluster', args: changed(args, 'status', [last, 'health'], 'Unhealthy') }
    const refused = { clusterName: 'zz-new', appliedMessage: 'Failed to apply', health: 'Unknown' }
    yield {
      name: 'a cluster where the object was not applied',
      args: { ...args, items: [...items, refused] },
    }
  }
  for (const count of replicas === undefined ? [] : [0, 1])
    yield { name: `a count of ${count}`, args: { ...args, replicas: count } }
  const status = emptyStatus(kind)
  for (const input of objectInputsOf(operation)) {
    if (status && isObject(valueIn(args, input, ['status'])))
      yield { name: 'an object with an empty status', args: changed(args, input, ['status'], status) }
  }
}

/** The least status that the API server stores, unless the CRD requires a field of it. */
export function emptyStatus({ root }: Kind): JsonObject | undefined {
  const slot = root.child('status')
  const printed = (slot.traits.alwaysSet ?? []).flatMap((path) => /^status\.(\w+)$/.exec(path)?.[1] ?? [])
  // Only for a built-in kind does the API server print zeros. Another's are the controller's first report.
  if (slot.schema?.required?.length || (printed.length > 0 && !slot.traits.isBuiltIn)) return undefined
  const defaults = Object.entries(slot.schema?.properties ?? {}).map(([key, field]) => [key, field.default])
  const zeros = printed.map((key) => [key, key === 'phase' ? 'Pending' : key === 'loadBalancer' ? {} : 0])
  return Object.fromEntries([...defaults, ...zeros].filter(([, value]) => value !== undefined))
}

/** What an item's status is while its member has reported nothing, or nearly nothing. */
export function sparseReports(kind: Kind): Json[] {
  const member = withoutStatus(reportingMember(kind))
  const status = emptyStatus(kind)
  const mayLackStatus = kind.root.child('status').presence !== 'always'
  const members = [...(mayLackStatus ? [member] : []), ...(status ? [{ ...member, status }] : [])]
  const reports = members.map((each) => kind.reflect(each)).filter(isObject)
  return reports.filter((report, index) => index === 0 || !dequal(report, reports[0]))
}

/** The one-step changes of the places read: one change of each place before a second of any. */
export function* placeVariations(
  kind: Kind,
  operation: Operation,
  args: Args,
  reads: Read[] = [],
): Generator<Variation> {
  const lastItem = (args.items?.length ?? 0) - 1
  const inLastItem = (read: Read): Read =>
    read.input === 'status' ? { ...read, path: read.path.with(0, lastItem) } : read
  const places = new Map(reads.map(inLastItem).map((read) => [`${read.input} ${read.path}`, read]))
  // What is compared with a constant decides most branches.
  const isTested = ({ input, path }: Read): boolean => {
    const { shape, parent } = kind.slotOf(input, path) ?? {}
    return (
      [...(shape?.constants ?? [])].some(Boolean) || !!shape?.patterns.size || parent?.goType === 'Condition'
    )
  }
  const ranked = [...places.values()]
    .map((place) => ({ place, rank: Number(isTested(place)) }))
    .sort((a, b) => b.rank - a.rank)
  let open = ranked.map(({ place }) => variationsAt(kind, operation, args, place))
  while (open.length > 0) {
    const unfinished: typeof open = []
    for (const variations of open) {
      const next = variations.next()
      if (next.done) continue
      unfinished.push(variations)
      yield next.value
    }
    open = unfinished
  }
}
