import { objectInputsOf } from '../../karmada/inputs/arguments.ts'
import type { InputName, Operation } from '../../karmada/operations.ts'
import type { Args, Read } from '../../karmada/types.ts'
import { getIn, isObject, type Json, type Path } from '../../kube/json.ts'
import { changed, describePlace, valueIn } from '../probing/inputs.ts'
import { fill, identityKeyOf } from './fill.ts'
import { candidatesFor, typeOf } from './guess.ts'
import type { Kind } from './kind.ts'
import type { Slot } from './slot.ts'
import { reportingMember } from './starts.ts'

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
  const inStatus = path.slice(2).map((step) => (typeof step === 'number' ? 0 : step))
  if (!kind.originOf(inStatus as Slot['steps'])) return false
  const member = { observed: reportingMember(kind) }
  const { observed = {} } = changed(member, 'observed', slot.steps, undefined)
  const status = kind.reflect(observed)
  return status !== undefined && getIn(status, inStatus) === undefined
}

function otherValues(slot: Slot, value: Json | undefined): Json[] {
  if (value === undefined) return slot.exists && slot.presence !== 'always' ? [fill(undefined, slot)] : []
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
  for (const other of [...otherValues(slot, value), ...absence]) {
    const change =
      other === undefined ? `without ${field}` : `with ${field} ${value === undefined ? 'set' : shown(other)}`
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
  for (const input of objectInputsOf(operation)) {
    const mayBeEmpty =
      isObject(valueIn(args, input, ['status'])) && !kind.root.child('status').schema?.required?.length
    if (mayBeEmpty && !kind.root.builtIn)
      yield { name: 'an object with an empty status', args: changed(args, input, ['status'], {}) }
  }
}
