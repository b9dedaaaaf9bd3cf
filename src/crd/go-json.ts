import { compareBytes } from '../kube/go-text.ts'
import { isObject } from '../kube/json.ts'

const escaped = (character: string): string => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`

function write(value: unknown, sortsKeys: boolean): string {
  if (typeof value === 'bigint') return String(value)
  if (Array.isArray(value)) return `[${value.map((item) => write(item, sortsKeys)).join(',')}]`
  if (!isObject(value)) return JSON.stringify(value ?? null).replace(/[<>&\u2028\u2029]/g, escaped)
  const keys = sortsKeys ? Object.keys(value).sort(compareBytes) : Object.keys(value)
  return `{${keys.map((key) => `${write(key, false)}:${write(value[key], sortsKeys)}`).join(',')}}`
}

/** What json.Marshal writes for unstructured data. Equal values give equal text. */
export const goJson = (value: unknown): string => write(value, true)

/** What json.Marshal writes for a struct, whose fields keep their order. */
export const goStruct = (value: unknown): string => write(value, false)
