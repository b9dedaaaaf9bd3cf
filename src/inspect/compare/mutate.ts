import type { Operation } from '../../karmada/operations.ts'
import type { Args, Read } from '../../karmada/types.ts'
import { isObject, type Json, type JsonObject } from '../../kube/json.ts'
import { fill } from '../generate/fill.ts'
import { candidatesFor } from '../generate/guess.ts'
import type { Kind } from '../generate/kind.ts'
import type { Slot } from '../generate/slot.ts'
import { callVariations } from '../generate/variations.ts'
import { changed, valueIn } from '../probing/inputs.ts'
import { isRequired, without } from './shrink.ts'

const MAX_LIST_LENGTH = 4
const AMOUNTS = ['1', '2', '250m', '1536Mi', '2Gi']
const ITEM_FIELDS: Record<string, Json[]> = {
  applied: [true],
  appliedMessage: ['Failed to apply'],
  health: ['Healthy', 'Unhealthy', 'Unknown'],
}

/** Seeded, so that two runs of a comparison try the same inputs. */
export class Dice {
  #state = 1

  below(count: number): number {
    this.#state = (Math.imul(this.#state, 1664525) + 1013904223) >>> 0
    return Math.floor((this.#state / 2 ** 32) * count)
  }

  pick<T>(choices: readonly T[]): T | undefined {
    return choices[this.below(choices.length)]
  }
}

/** One version may pass on a whole map where the other copies the fields that it knows. */
function withUnreadField(map: JsonObject, slot: Slot): JsonObject[] {
  const keys = Object.keys(slot.schema?.properties ?? { another: true })
  const key = keys.find((each) => !Object.hasOwn(map, each) && slot.child(each).exists)
  return key === undefined ? [] : [{ ...map, [key]: fill(undefined, slot.child(key)) }]
}

/** Values of the same type, since no API server would store another. */
function otherValues(value: Json, slot: Slot, peers: Json[]): Json[] {
  if (Array.isArray(value)) {
    const longer =
      value.length < MAX_LIST_LENGTH ? [[...value, value[0] ?? fill(undefined, slot.child(0))]] : []
    return [[], value.slice(1), value.slice(0, -1), value.toReversed(), ...longer]
  }
  if (isObject(value)) return [{}, fill(value, slot), ...withUnreadField(value, slot)]
  if (typeof value === 'boolean') return [!value]
  const known = candidatesFor(slot).filter((other) => typeof other === typeof value)
  if (slot.schema?.enum) return known
  const alike = peers.filter((peer) => typeof peer === typeof value).slice(0, 3)
  if (typeof value === 'number') {
    const { minimum = Math.min(0, value), maximum = Infinity } = slot.schema ?? {}
    const near = [0, 1, value - 1, value + 1, 2 * value + 1]
    return [...known, ...alike, ...near].filter(
      (other) => Number(other) >= minimum && Number(other) <= maximum,
    )
  }
  const text = String(value)
  if (/^\d{4}-\d\d-\d\dT/.test(text)) return ['2024', '2027'].map((year) => year + text.slice(4))
  if (/^\d+$/.test(text)) return [...known, '0', String(Number(text) + 1)]
  return [...known, ...alike, ...(/^\d/.test(text) ? AMOUNTS : ['', `${text}-2`])]
}

function changeAt(args: Args, place: Read, reads: Read[], kind: Kind, dice: Dice): Args {
  const { input, path } = place
  const value = valueIn(args, input, path)
  const slot = kind.slotOf(input, path)
  const set = (other: Json | undefined): Args =>
    other === undefined ? args : changed(args, input, path, other)
  if (value === undefined || value === null) {
    const parent = valueIn(args, input, path.slice(0, -1))
    if (!isObject(parent) || typeof path.at(-1) === 'number') return args
    if (slot) return slot.exists ? set(fill(undefined, slot)) : args
  } else if (dice.below(3) === 0 && !isRequired(kind, place)) return without(args, place)
  if (!slot || value === undefined || value === null)
    return set(dice.pick(ITEM_FIELDS[String(path[1])] ?? []))
  if (/^(apiVersion|kind|metadata)$/.test(path.join())) return args
  // What one line reads together, it often compares.
  const peers = reads
    .filter((read) => read.line === place.line)
    .map((read) => valueIn(args, read.input, read.path) ?? null)
    .filter((peer) => peer !== value)
  return set(dice.pick(otherValues(value, slot, peers)))
}

/** The input with one thing changed that a version reads. Unlike a probe's, it need not be a likely input. */
export function mutate(args: Args, reads: Read[], operation: Operation, kind: Kind, dice: Dice): Args {
  const place = dice.below(12) > 0 && dice.pick(reads)
  if (!place) {
    const { items = [], replicas } = args
    const others = [...callVariations(kind, operation, args)].map((variation) => variation.args)
    const [first] = items
    if (first && items.length < MAX_LIST_LENGTH) {
      const added = { ...first, clusterName: `member${items.length + 1}` }
      others.push({ ...args, items: [...items, added] }, { ...args, items: items.toReversed() })
    }
    if (replicas !== undefined) others.push({ ...args, replicas: dice.below(12) })
    return dice.pick(others) ?? args
  }
  const mutated = changeAt(args, place, reads, kind, dice)
  if (place.input !== 'status' || place.path.length < 2 || dice.below(3) > 0) return mutated
  // Some branches are taken only when every cluster says the same.
  const model = mutated.items?.[Number(place.path[0])]
  return { ...mutated, items: mutated.items?.map(({ clusterName }) => ({ ...model, clusterName })) }
}
