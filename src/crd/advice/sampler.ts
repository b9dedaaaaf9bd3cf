import type { Checked } from '../../cel/checker/check.ts'
import { unescapeName } from '../../cel/schema/escaping.ts'
import { childrenOf } from '../../cel/syntax/tree.ts'
import { type Json, type JsonObject, setKey } from '../../kube/json.ts'
import { mapValuesOf, type Schema } from '../../kube/schema.ts'
import { keywordErrors } from '../object/keywords.ts'
import { isEmbedded } from '../prune.ts'

/** One of these meets most patterns and formats. */
const TEXTS = [
  ...'a b A 1 1s 1Gi v1 a.b example.com a@example.com https://example.com /a 10.0.0.1 10.0.0.0/8 ::1 YQ=='.split(
    ' ',
  ),
  ...'2026-01-01T00:00:00Z 2026-01-02T00:00:00Z 2026-01-01 00000000-0000-4000-8000-000000000000'.split(' '),
]
const MAX_SIZE = 50
/** Required lists inside required lists multiply. */
const MAX_MADE = 5000

/** A number that is not tested for equality comes with its neighbours, also inside a text such as `1h`. */
function constantsIn(node: Checked, isExact = false): Json[] {
  if (node.kind === 'loop') return []
  const isEquality = node.kind === 'call' && ['_==_', '_!=_', '@in'].includes(node.name)
  if (node.kind !== 'literal')
    return childrenOf(node).flatMap((child) => constantsIn(child, isExact || isEquality))
  const { value } = node
  const steps = isExact ? [0] : [0, 1, -1]
  if (typeof value === 'bigint' || typeof value === 'number') return steps.map((step) => Number(value) + step)
  if (typeof value !== 'string') return []
  const neighbour = (step: number): string => value.replace(/\d+/, (digits) => `${Number(digits) + step}`)
  return [...new Set([value, ...steps.slice(1).map(neighbour)])]
}

/** Makes values of a schema that differ in the fields that one rule names, using the constants that it has. */
export class Sampler {
  /** How likely a choice is to leave the plainest value. At 0, every value is the smallest. */
  variety = 0
  /** A field to leave out more often than the others. */
  shunned?: string
  /** Whether fields that the rule does not name vary too, as they must for `self == oldSelf`. */
  roams = false
  /** How many values were made since it was last set to 0. */
  made = 0
  /** For each field that the rule names, the constants of the conditions that it is in. */
  readonly #fields = new Map<string, Json[]>()
  readonly #constants: Json[] = []
  readonly #scalars = new Map<Schema, { plain: Json[]; telling: Json[] }>()
  #seed = 1

  constructor(rule: Checked) {
    this.#collect(rule, [])
  }

  #collect(node: Checked, outer: Json[]): void {
    const constants = node.type.name === 'bool' && node.span ? constantsIn(node).slice(0, MAX_SIZE) : outer
    const written = node.kind === 'select' ? node.field : node.kind === 'literal' ? node.value : undefined
    if (typeof written === 'string') {
      const name = unescapeName(written) ?? written
      this.#fields.set(name, [...(this.#fields.get(name) ?? []), ...constants].slice(0, MAX_SIZE))
    }
    if (node.kind === 'literal' && this.#constants.length < MAX_SIZE)
      this.#constants.push(...constantsIn(node))
    for (const child of childrenOf(node)) this.#collect(child, constants)
  }

  /** The same numbers every time, so that a CRD always gets the same findings. */
  #random(): number {
    this.#seed = (this.#seed * 48_271) % 2_147_483_647
    return this.#seed / 2_147_483_647
  }

  #varies(): boolean {
    return this.#random() < this.variety
  }

  #includes(field: string): boolean {
    return this.#fields.has(field) && this.#varies() && (field !== this.shunned || this.#random() < 0.4)
  }

  #pick<T>(choices: readonly T[]): T | undefined {
    return choices[Math.floor(this.#random() * choices.length)]
  }

  /** `given` are nodes that must be there, each with its value if that is settled. */
  sample(schema: Schema, given: ReadonlyMap<Schema, Json | undefined> = new Map(), name = ''): Json {
    const settled = given.get(schema)
    if (settled !== undefined) return settled
    if (++this.made > MAX_MADE) return null
    if (schema.nullable && !given.has(schema) && this.#varies() && this.#random() < 0.3) return null
    if (schema.type === 'object') return this.#object(schema, given, name)
    if (schema.type !== 'array') return this.#scalar(schema, name)
    const { items = {}, minItems = 0, maxItems = MAX_SIZE } = schema
    const size = Math.max(minItems, given.has(items) ? 1 : 0, Math.min(this.#size(name), maxItems))
    return Array.from({ length: Math.min(size, MAX_SIZE) }, (_, index) => {
      if (index === 0) return this.sample(items, given, name)
      // Sets and map lists need their items to differ.
      const variety = this.variety
      this.variety ||= 0.5
      const item = this.sample(items, undefined, name)
      this.variety = variety
      return item
    })
  }

  #size(name: string): number {
    const sizes = (this.#fields.get(name) ?? this.#constants).filter((size) => Number.isInteger(size))
    return this.#varies() ? Math.max(0, Number(this.#pick([1, 1, 1, 2, ...sizes.slice(0, 3)]))) : 0
  }

  #object(schema: Schema, given: ReadonlyMap<Schema, Json | undefined>, name: string): JsonObject {
    const { properties = {}, minProperties = 0, allOf = [], anyOf = [], oneOf = [] } = schema
    const branches = [schema, ...allOf, this.#pick(anyOf), this.#pick(oneOf)]
    const required = new Set(branches.flatMap((branch) => branch?.required ?? []))
    const object: JsonObject = {}
    const members = Object.entries(properties)
    for (const [key, property] of members) {
      const isRoamed = this.roams && this.#random() * members.length < this.variety
      if (required.has(key) || given.has(property) || this.#includes(key) || isRoamed)
        setKey(object, key, this.sample(property, given, key))
    }
    const values = mapValuesOf(schema)
    if (values) {
      const least = Math.max(minProperties, given.has(values) ? 1 : 0, this.#size(name))
      const plain = Array.from({ length: Math.min(least, MAX_SIZE) }, (_, index) => `key${index || ''}`)
      const named = [...this.#fields.keys()].filter((key) => this.#includes(key) && this.#random() < 0.7)
      for (const key of [...required, ...plain, ...named])
        setKey(object, key, this.sample(values, given, key))
    }
    for (const [key, property] of minProperties > 0 ? members : []) {
      if (Object.keys(object).length < minProperties && !Object.hasOwn(object, key) && this.#random() < 0.7)
        setKey(object, key, this.sample(property, given, key))
    }
    return isEmbedded(schema) ? { ...object, apiVersion: 'v1', kind: 'Pod' } : object
  }

  #scalar(schema: Schema, name: string): Json {
    const choices = this.#scalars.get(schema) ?? this.#choicesFor(schema, name)
    this.#scalars.set(schema, choices)
    if (!this.#varies()) return choices.plain[0] ?? null
    return (
      this.#pick(choices.telling.length > 0 && this.#random() < 0.7 ? choices.telling : choices.plain) ?? null
    )
  }

  #choicesFor(schema: Schema, name: string): { plain: Json[]; telling: Json[] } {
    const { minLength = 0, minimum = 0, maximum = 100, multipleOf = 1 } = schema
    const isValid = (value: Json): boolean => keywordErrors(value, schema).length === 0
    const first = Math.ceil(minimum / multipleOf) * multipleOf
    const padded = (text: string): string => text.padEnd(Math.min(minLength, 1000), text)
    const stock = [...TEXTS.map(padded), '', first, first + multipleOf, maximum, maximum - 1, false, true]
    const valid = (
      schema.enum ?? [...(schema.default === undefined ? [] : [schema.default]), ...stock]
    ).filter(isValid)
    const own = this.#fields.get(name) ?? []
    const constants = (own.length > 0 ? own : this.#constants).flatMap((constant) =>
      // A number beside a string is a length.
      typeof constant === 'number' && schema.type === 'string'
        ? 'a'.repeat(Math.min(Math.max(constant, 0), 1000))
        : constant,
    )
    const plain = schema.enum ? valid : [...valid.slice(0, 3), ...valid.slice(3).slice(-1)]
    return { plain: valid.length > 0 ? plain : ['a'], telling: constants.filter(isValid) }
  }
}
