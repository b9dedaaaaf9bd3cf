import { RE2JS } from 're2js'
import { getIn, isObject, type Json, type JsonObject } from '../../kube/json.ts'
import { childOf, propertyOf, type Schema } from '../../kube/schema.ts'
import { eachItem, isKey, type Step } from '../fields.ts'

export const SAMPLE_TIME = '2025-01-01T00:00:00Z'

const byFormat = new Map([
  ['date-time', SAMPLE_TIME],
  ['date', '2025-01-01'],
  ['duration', '1m'],
  ['byte', 'ZXhhbXBsZQ=='],
  ['uri', 'https://example.com'],
])
const usualTexts = [
  'example',
  'Example',
  '1',
  '1m',
  'example.com',
  'example.com/v1',
  'https://example.com',
  '/example',
  'v1.0.0',
]

function sampleText({ format = '', pattern, minLength = 0, maxLength = Infinity }: Schema): string {
  const fits = (text: string): boolean => text.length >= minLength && text.length <= maxLength
  const matches = (text: string): boolean => {
    try {
      return pattern === undefined || RE2JS.compile(pattern).matcher(text).find()
    } catch {
      // The API server refuses such a CRD, which the CRD view reports; any text will do here.
      return true
    }
  }
  return byFormat.get(format) ?? usualTexts.find((text) => fits(text) && matches(text)) ?? 'example'
}

export const withinBounds = (
  wanted: number,
  { minimum = -Infinity, maximum = Infinity }: Schema = {},
): number => Math.min(Math.max(wanted, Number(minimum)), Number(maximum))

/** A schema keeps 64-bit integers exact, which scripts never see them as. */
const rounded = (value: Json): Json =>
  JSON.parse(JSON.stringify(value, (_, part) => (typeof part === 'bigint' ? Number(part) : part)))

/** The smallest value that the schema allows, with its defaults filled in as an API server would. */
export function sampleOf(schema: Schema = {}): Json {
  const given = rounded(schema.default ?? schema.enum?.find(Boolean) ?? null)
  if (given !== null && !isObject(given)) return given
  if (schema['x-kubernetes-int-or-string']) return 1
  if (schema.type === 'string') return sampleText(schema)
  if (schema.type === 'integer' || schema.type === 'number') return withinBounds(1, schema)
  if (schema.type === 'boolean') return false
  if (schema.type === 'array') return [sampleOf(schema.items)]
  const keys = Object.keys(schema.properties ?? {}).filter(
    (key) => schema.required?.includes(key) || propertyOf(schema, key)?.default !== undefined,
  )
  const own = Object.fromEntries(keys.map((key) => [key, sampleOf(propertyOf(schema, key))]))
  return isObject(given) ? { ...own, ...given } : own
}

type Change = (old: Json | undefined, schema: Schema | undefined) => Json | undefined

/** A copy with `change` applied at every place that the path leads to. What is missing on the way is made. */
export function changedAt(
  value: Json | undefined,
  schema: Schema | undefined,
  path: readonly Step[],
  change: Change,
): Json | undefined {
  const [step, ...rest] = path
  if (step === undefined) return change(value, schema)
  if (step === eachItem) {
    const items = Array.isArray(value) && value.length > 0 ? value : [undefined]
    return items.map((item) => changedAt(item, schema?.items, rest, change) ?? null)
  }
  const made = isObject(value) ? value : sampleOf(schema)
  const object: JsonObject = isObject(made) ? made : {}
  const existing = Object.keys(object)
  const keys = isKey(step) ? [step] : existing.length > 0 ? existing : ['main']
  const changed = keys.map((key) => [
    key,
    changedAt(getIn(object, [key]), childOf(schema, key), rest, change),
  ])
  const entries = Object.entries({ ...object, ...Object.fromEntries(changed) })
  return Object.fromEntries(entries.filter(([, field]) => field !== undefined)) as JsonObject
}
