import { type Json, type JsonObject, type Path, setKey } from '../../kube/json.ts'
import { MAX_DEPTH } from '../../kube/limits.ts'
import { toText } from '../../lua/bytes.ts'
import { spend, spendOnBytes } from '../../lua/meter.ts'
import { formatNumber } from '../../lua/numbers.ts'
import { LuaTable, type LuaValue, typeOf } from '../../lua/values.ts'
import { placeInValue, Rejection, type RejectionKind } from './rejection.ts'

/** One string placed many times costs a script nothing, so the size of a result needs a limit of its own. */
const MAX_RESULT_MIB = 32

const STEPS_PER_ENTRY = 30

/** Encodes as gopher-json does, which makes every empty table `[]`. Throws a Rejection. */
export function tableToJson(root: LuaTable): Json {
  const seen = new Set<LuaTable>()
  const path: Path = []
  let size = 0

  function fail(reason: string, fault: string, kind: RejectionKind = 'field'): never {
    const levels = 'json: error calling MarshalJSON for type json.jsonValue: '.repeat(path.length + 1)
    throw new Rejection(
      `encode lua result to json failed: ${levels}${reason}`,
      `${placeInValue(path)} ${fault}.`,
      kind,
    )
  }

  const failOnKeys = (): never =>
    fail(
      'cannot encode mixed or invalid key types',
      'must have only string keys, or only 1, 2, 3 and so on',
      'mixed-keys',
    )

  function count(bytes: number): void {
    size += bytes
    if (size > MAX_RESULT_MIB * 2 ** 20) {
      throw new Rejection(`the table holds more than Rulepad's limit of ${MAX_RESULT_MIB} MiB`)
    }
  }

  function text(bytes: string): string {
    count(bytes.length)
    spendOnBytes(bytes.length, 'searched')
    return toText(bytes)
  }

  function child(step: string | number, value: LuaValue): Json {
    count(2)
    path.push(step)
    const json = encode(value)
    path.pop()
    return json
  }

  function encode(value: LuaValue): Json {
    if (typeof value === 'boolean') return value
    if (typeof value === 'string') return text(value)
    if (typeof value === 'number') {
      // `|| 0` drops the sign of -0, as reading the JSON back does.
      if (Number.isFinite(value)) return value || 0
      fail(`json: unsupported value: ${formatNumber(value)}`, 'is not a finite number')
    }
    if (!(value instanceof LuaTable)) fail(`cannot encode ${typeOf(value)} to JSON`, `is a ${typeOf(value)}`)
    if (seen.has(value)) {
      fail(
        'cannot encode recursively nested tables to JSON',
        'is a table that is also used elsewhere: copy it',
        'shared-table',
      )
    }
    if (path.length > MAX_DEPTH) {
      throw new Rejection(`the table is nested deeper than Rulepad's limit of ${MAX_DEPTH} levels`)
    }
    seen.add(value)
    const entries = value.entries()
    // A kube function converts its argument within the script's second.
    spend(STEPS_PER_ENTRY * entries.length)
    return typeof entries[0]?.[0] === 'string' ? encodeMap(entries) : encodeList(entries)
  }

  function encodeList(entries: [LuaValue, LuaValue][]): Json[] {
    for (const [index, [key]] of entries.entries()) {
      if (typeof key !== 'number') return failOnKeys()
      if (key !== index + 1) {
        fail(
          'cannot encode sparse array',
          `has the key ${formatNumber(key)} where a list needs ${index + 1}`,
          'hole',
        )
      }
    }
    return entries.map(([, value], index) => child(index, value))
  }

  function encodeMap(entries: [LuaValue, LuaValue][]): JsonObject {
    if (!entries.every(hasStringKey)) return failOnKeys()
    const object: JsonObject = {}
    for (const [bytes, value] of entries.sort(([a], [b]) => (a < b ? -1 : 1))) {
      const key = text(bytes)
      setKey(object, key, child(key, value))
    }
    return object
  }

  return encode(root)
}

const hasStringKey = (entry: [LuaValue, LuaValue]): entry is [string, LuaValue] =>
  typeof entry[0] === 'string'
