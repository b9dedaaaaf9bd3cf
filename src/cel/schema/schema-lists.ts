// Lists of an object. A set or a map list ignores order in `==`, and merges in `+`.
import type { Schema } from '../../kube/schema.ts'
import { asInteger, JsonMap, ListValue } from '../runtime/collections.ts'
import { equals } from '../runtime/compare.ts'
import { Abort, work } from '../runtime/meter.ts'
import { type CelError, NO_OVERLOAD, type Result, type Value } from '../runtime/values.ts'
import { escapeName } from './escaping.ts'

const jsonOf = (value: Result): unknown =>
  value instanceof JsonMap || value instanceof SchemaList ? value.json : value

export class SchemaList extends ListValue {
  constructor(
    readonly json: unknown[],
    items: Result[],
    protected readonly schema: Schema,
  ) {
    super(items)
  }

  override equals(other: Value): boolean | CelError {
    if (!(other instanceof ListValue)) return NO_OVERLOAD
    if (other.size !== this.size) return false
    const isSame = this.matcher()
    for (const [index, item] of other.items.entries()) {
      const same = isSame(item, index)
      if (same !== true) return same
    }
    return true
  }

  override contains(value: Result): boolean | CelError {
    let answer: false | CelError = false
    for (const item of this.items) {
      const same = equals(item, value)
      if (same === true) return true
      answer ||= same
    }
    return answer
  }

  override concat(other: ListValue): ListValue {
    work(this.size + other.size)
    const [json, items] = [[...this.json], [...this.items]]
    const placeOf = this.placer()
    for (const item of other.items) {
      const place = placeOf(item, items.length)
      json[place] = jsonOf(item)
      items[place] = item
    }
    return schemaList(json, items, this.schema)
  }

  /** Tests the items of a list of the same size. */
  protected matcher(): (item: Result, index: number) => boolean | CelError {
    return (item, index) => equals(this.items[index] ?? null, item)
  }

  /** Says where each appended item goes. */
  protected placer(): (item: Result, end: number) => number {
    return (_, end) => end
  }
}

/** The server looks items up in a Go map of the undecoded JSON, so a whole number or a date never meets its own value. */
class SetList extends SchemaList {
  private places(): Map<unknown, number> {
    work(this.size)
    return new Map(this.json.map((item, index) => [asInteger(item) ?? hashable(item), index]))
  }

  protected override matcher(): (item: Result) => boolean {
    const places = this.places()
    return (item) => places.has(hashable(jsonOf(item)))
  }

  protected override placer(): (item: Result, end: number) => number {
    const places = this.places()
    return (item, end) => {
      const key = hashable(jsonOf(item))
      if (!places.has(key)) places.set(key, end)
      return places.get(key) ?? end
    }
  }
}

function hashable(json: unknown): unknown {
  const isPlainObject =
    typeof json === 'object' && json !== null && Object.getPrototypeOf(json) === Object.prototype
  if (!isPlainObject && !Array.isArray(json) && !(json instanceof Uint8Array)) return json
  const goType = isPlainObject
    ? 'map[string]interface {}'
    : Array.isArray(json)
      ? '[]interface {}'
      : '[]uint8'
  throw new Abort(`internal error: runtime error: hash of unhashable type ${goType}`)
}

class MapList extends SchemaList {
  /** The server reads the keys by their escaped names, so one such as `namespace` is never found. */
  private keyOf(item: Result): string | undefined {
    if (!(item instanceof JsonMap)) return undefined
    work(10)
    const names = this.schema['x-kubernetes-list-map-keys'] ?? []
    const parts = names.map((name) => item.json[escapeName(name) ?? name])
    return JSON.stringify(parts.map((part) => (typeof part === 'bigint' ? [String(part)] : part)))
  }

  private places(): Map<string | undefined, number> {
    return new Map(this.items.map((item, index) => [this.keyOf(item), index]))
  }

  protected override matcher(): (item: Result) => boolean | CelError {
    const places = this.places()
    return (item) => {
      const ours = this.items[places.get(this.keyOf(item)) ?? -1]
      return ours !== undefined && equals(ours, item)
    }
  }

  protected override placer(): (item: Result, end: number) => number {
    const places = this.places()
    return (item, end) => places.get(this.keyOf(item)) ?? end
  }
}

export function schemaList(json: unknown[], items: Result[], schema: Schema): SchemaList {
  const listType = schema['x-kubernetes-list-type']
  const List = listType === 'set' ? SetList : listType === 'map' ? MapList : SchemaList
  return new List(json, items, schema)
}
