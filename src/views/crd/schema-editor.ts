import type { CheckedCrd } from '../../crd/acceptance/check-crd.ts'
import type { CheckedSchema } from '../../crd/acceptance/check-schema.ts'
import { pathsOf, RULES } from '../../crd/schema-tree.ts'
import type { Json, JsonObject, Path } from '../../kube/json.ts'
import type { Schema } from '../../kube/schema.ts'
import type { SourceDocument } from '../../kube/source-document.ts'
import type { Fix } from '../../text/diagnostic.ts'

/** Each fix is proved by reading the whole CRD again, so a large one gets few at a time, or none. */
const MAX_CHARACTERS_REREAD = 1_000_000
const MAX_FIXES = 60

/** `path` starts at the node. */
interface SchemaChange {
  node: Schema
  path: Path
  value: Json
}

export const addedRule = (node: Schema, entry: JsonObject): SchemaChange =>
  node[RULES]
    ? { node, path: [RULES, node[RULES].length], value: entry }
    : { node, path: [RULES], value: [entry] }

/** Names the nodes of one schema, and writes changes to them into every version that has it. */
export class SchemaEditor {
  /** Every node's path from the root of the schema. */
  readonly paths: Map<Schema, Path>
  readonly #document: SourceDocument
  readonly #roots: Path[]
  #fixesLeft: number

  constructor({ source, schemas }: CheckedCrd, checked: CheckedSchema) {
    this.paths = pathsOf(checked.schema)
    this.#document = source.document
    this.#roots = (source.definition.spec?.versions ?? []).flatMap((version, index) =>
      schemas.get(version) === checked ? [['spec', 'versions', index, 'schema', 'openAPIV3Schema']] : [],
    )
    this.#fixesLeft = Math.min(MAX_FIXES, Math.round(MAX_CHARACTERS_REREAD / source.length))
  }

  get canFix(): boolean {
    return this.#fixesLeft > 0
  }

  /** The fields of an object that a node describes: `spec.flavors[*].name`. */
  nameOf(node: Schema): string {
    const path = this.paths.get(node) ?? []
    let text = ''
    for (let index = 0; index < path.length; index++) {
      const keyword = path[index]
      if (keyword === 'properties') text += `${text && '.'}${path[++index]}`
      else if (keyword === 'items' || keyword === 'additionalProperties') text += '[*]'
    }
    return text || '(root)'
  }

  /** By default there is no fix if an anchor would carry the change to other fields, where it was not proved. */
  fix(title: string, changes: SchemaChange[], shared?: 'follow'): Fix | undefined {
    if (this.#fixesLeft-- <= 0) return undefined
    const everywhere = this.#roots.flatMap((root) =>
      changes.map(({ node, path, value }) => ({
        path: [...root, ...(this.paths.get(node) ?? []), ...path],
        value,
      })),
    )
    return this.#document.fixFor(title, everywhere, shared)
  }
}
