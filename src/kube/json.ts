export type Json = null | boolean | number | string | Json[] | JsonObject

export interface JsonObject {
  [key: string]: Json
}

/** Map keys and list indexes, from the root of a document down. */
export type Path = (string | number)[]

export const isObject = (value: unknown): value is JsonObject =>
  typeof value === 'object' && value !== null && !Array.isArray(value)

/** Reads own keys only, so that `constructor` or `__proto__` in user data is never an inherited member. */
export function getIn(root: Json | undefined, path: Readonly<Path>): Json | undefined {
  let value = root
  for (const step of path) {
    if (Array.isArray(value)) value = typeof step === 'number' ? value[step] : undefined
    else value = isObject(value) && Object.hasOwn(value, step) ? value[step] : undefined
  }
  return value
}

/** Plain assignment would turn a `__proto__` key into a change of prototype. */
export function setKey<T>(object: Record<string, T>, key: string, value: T): void {
  if (key !== '__proto__') object[key] = value
  else Object.defineProperty(object, key, { value, enumerable: true, writable: true, configurable: true })
}

/** Writes a path as Kubernetes does: `spec.ports[0].name`. */
export const formatPath = (path: Readonly<Path>): string =>
  path.map((step, i) => (typeof step === 'number' ? `[${step}]` : i === 0 ? step : `.${step}`)).join('')

/** The order of keys does not count. */
export function isSameJson(a: Json | undefined, b: Json | undefined): boolean {
  if (a === b) return true
  if (Array.isArray(a))
    return Array.isArray(b) && a.length === b.length && a.every((item, i) => isSameJson(item, b[i]))
  if (!isObject(a) || !isObject(b)) return false
  const keys = Object.keys(a)
  return keys.length === Object.keys(b).length && keys.every((key) => isSameJson(a[key], getIn(b, [key])))
}

/** A copy with the path set, or removed if `value` is undefined. What is missing on the way is added. */
export function withIn(
  root: Json | undefined,
  [step, ...rest]: Readonly<Path>,
  value: Json | undefined,
): Json | undefined {
  if (step === undefined) return value
  if (value === undefined && getIn(root, [step, ...rest]) === undefined) return root
  const member = withIn(getIn(root, [step]), rest, value)
  if (typeof step === 'number')
    return (Array.isArray(root) ? root : []).toSpliced(step, 1, ...(member === undefined ? [] : [member]))
  const copy = { ...(isObject(root) && root) }
  if (member === undefined) delete copy[step]
  else setKey(copy, step, member)
  return copy
}

/** The string at a path, or else the empty one. */
export function textAt(root: Json | undefined, ...path: Path): string {
  const found = getIn(root, path)
  return typeof found === 'string' ? found : ''
}

export const mapValues = (object: JsonObject, change: (value: Json, key: string) => Json): JsonObject =>
  Object.fromEntries(Object.entries(object).map(([key, value]) => [key, change(value, key)]))
