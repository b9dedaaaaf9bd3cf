import { getIn, isObject, type Json } from '../../kube/json.ts'
import { childOf, type Schema } from '../../kube/schema.ts'
import { goJson } from '../go-json.ts'

/** What identifies an item of a map list, unless a key is missing or is not a scalar. */
function identityOf(item: Json | undefined, list: Schema): string | undefined {
  const keys = (list['x-kubernetes-list-map-keys'] ?? []).map((key) => getIn(item, [key]))
  return keys.every((key) => key !== undefined && typeof key !== 'object') ? goJson(keys) : undefined
}

/** A value of an updated object together with the stored value that it replaces. */
export class Pair {
  readonly old: Json
  readonly #value: Json
  readonly #schema: Schema
  readonly #children = new Map<string | number, Pair | undefined>()
  #oldItems?: Map<string | undefined, Json>
  #isUnchanged?: boolean

  constructor(value: Json, old: Json, schema: Schema) {
    this.#value = value
    this.old = old
    this.#schema = schema
  }

  /** Values pair up by property name, map key and map-list key. Undeclared fields and other items never do. */
  child(step: string | number): Pair | undefined {
    if (!this.#children.has(step)) {
      const schema = childOf(this.#schema, step)
      const value = getIn(this.#value, [step])
      const old = typeof step === 'string' ? getIn(this.old, [step]) : this.#oldItem(value)
      const isPaired = schema && value !== undefined && old !== undefined
      this.#children.set(step, isPaired ? new Pair(value, old, schema) : undefined)
    }
    return this.#children.get(step)
  }

  /** Errors in an unchanged value are forgiven. An object that holds undeclared fields always counts as changed. */
  get isUnchanged(): boolean {
    this.#isUnchanged ??= this.#compare()
    return this.#isUnchanged
  }

  #compare(): boolean {
    const [value, old] = [this.#value, this.old]
    const allUnchanged = (steps: (string | number)[], oldCount: number): boolean =>
      steps.length === oldCount && steps.every((step) => this.child(step)?.isUnchanged)
    if (isObject(value) && isObject(old)) return allUnchanged(Object.keys(value), Object.keys(old).length)
    if (Array.isArray(value) && Array.isArray(old) && this.#schema['x-kubernetes-list-type'] === 'map')
      return allUnchanged([...value.keys()], old.length)
    return goJson(value) === goJson(old)
  }

  #oldItem(item: Json | undefined): Json | undefined {
    const list = this.#schema
    if (list['x-kubernetes-list-type'] !== 'map' || !Array.isArray(this.old)) return undefined
    // Reversed, so that the first of several stored items with one key wins.
    this.#oldItems ??= new Map(this.old.toReversed().map((old) => [identityOf(old, list), old]))
    const identity = identityOf(item, list)
    return identity === undefined ? undefined : this.#oldItems.get(identity)
  }
}
