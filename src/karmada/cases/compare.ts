import { compareBytes } from '../../kube/go-text.ts'
import { getIn, isObject, isSameJson, type Json, type JsonObject, mapValues } from '../../kube/json.ts'
import { compareQuantities, quantityFromJson } from '../../kube/quantity.ts'
import { decode } from '../go-types/decode.ts'
import { componentsType, dependenciesType, requirementsType } from '../go-types/types.ts'
import { NO_REQUIREMENTS } from '../model.ts'
import { type Operation, operations } from '../operations.ts'

const EXCLUDE = '{{EXCLUDE}}'

/** Both sides, rewritten so that they differ only where Karmada's tests see a difference. */
export interface Comparison {
  expected: JsonObject
  actual: JsonObject
  agrees: boolean
}

const typedResults: Record<string, string> = {
  requires: requirementsType,
  components: componentsType,
  dependencies: dependenciesType,
}

/** Copies the expected object's placeholders into the actual one. A placeholder in a list is plain text. */
function withExclusions(actual: Json, expected: Json | undefined): Json {
  if (Array.isArray(actual)) return actual.map((entry, i) => withExclusions(entry, getIn(expected, [i])))
  if (!isObject(actual) || !isObject(expected)) return actual
  return {
    ...mapValues(actual, (value, key) => withExclusions(value, getIn(expected, [key]))),
    ...Object.fromEntries(Object.entries(expected).filter(([, value]) => value === EXCLUDE)),
  }
}

function isSameAmount(a: Json, b: Json): boolean {
  const [first, second] = [quantityFromJson(a), quantityFromJson(b)]
  return !('error' in first) && !('error' in second) && compareQuantities(first, second) === 0
}

/** Takes the expected spelling wherever it means the same: `1Gi` for 1073741824, or no terms for `[]`. */
function respelled(actual: Json, expected: Json | undefined, parent = '', key = ''): Json {
  if (expected === undefined) return actual
  if (parent === 'resourceRequest' && isSameAmount(actual, expected)) return expected
  if (key === 'nodeSelectorTerms' && isSameJson(actual ?? [], []) && isSameJson(expected ?? [], []))
    return expected
  if (Array.isArray(actual)) return actual.map((entry, i) => respelled(entry, getIn(expected, [i])))
  if (!isObject(actual)) return actual
  return mapValues(actual, (value, member) => respelled(value, getIn(expected, [member]), key, member))
}

/** The order of components and of dependencies does not count. */
function sorted(list: Json): Json {
  const keyOf = (entry: Json): string =>
    ['apiVersion', 'kind', 'namespace', 'name'].map((field) => getIn(entry, [field]) ?? '').join('\0') +
    `\0${JSON.stringify(getIn(entry, ['labelSelector']) ?? '')}`
  return Array.isArray(list) ? list.toSorted((a, b) => compareBytes(keyOf(a), keyOf(b))) : list
}

function alignTyped(expected: Json, actual: Json, type: string): [Json, Json] {
  const decoded = decode(expected, type, { exactCase: true })
  if ('error' in decoded) return [expected, actual]
  if (type === requirementsType) return [decoded.value, respelled(actual, decoded.value)]
  const wanted = sorted(decoded.value ?? [])
  return [wanted, respelled(sorted(actual ?? []), wanted)]
}

/** Results that `expected` leaves out are not compared. A key of `expected` that is no result never agrees. */
export function compareResults(operation: Operation, expected: JsonObject, results: JsonObject): Comparison {
  const actual: JsonObject = {}
  const wanted = mapValues(expected, (value, key) => {
    const result = getIn(results, [key])
    if (result === undefined) return value
    if (key === 'requires' && value === NO_REQUIREMENTS) {
      actual[key] = result ?? value
      return value
    }
    const type = typedResults[key]
    const [left, right] = type
      ? alignTyped(value, result, type)
      : [value, operations[operation].changesObject ? withExclusions(result, value) : result]
    actual[key] = right
    return left
  })
  return { expected: wanted, actual, agrees: isSameJson(wanted, actual) }
}
