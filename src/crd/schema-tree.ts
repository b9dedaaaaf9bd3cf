import type { Path } from '../kube/json.ts'
import { mapValuesOf, type Schema, type ValidationRule } from '../kube/schema.ts'
import { oncePer } from '../text/collections.ts'
import type { Place } from './field-error.ts'

export const RULES = 'x-kubernetes-validations'

export const rulesOf = (schema: Schema): ValidationRule[] => schema[RULES] ?? []

/** A schema inside another. */
export interface Subschema {
  keyword: 'properties' | 'additionalProperties' | 'items' | 'allOf' | 'anyOf' | 'oneOf' | 'not'
  /** The name of a property or the index of a branch. */
  step?: string | number
  schema: Schema
}

/** The schemas of a node's properties, map values and items. */
export function membersOf(node: Schema): Subschema[] {
  const members = Object.entries(node.properties ?? {}).map(
    ([step, schema]): Subschema => ({ keyword: 'properties', step, schema }),
  )
  const values = mapValuesOf(node)
  if (values) members.push({ keyword: 'additionalProperties', schema: values })
  if (node.items && !Array.isArray(node.items)) members.push({ keyword: 'items', schema: node.items })
  return members
}

/** The schemas that say more about the node's own value. */
export const branchesOf = (node: Schema): Subschema[] => [
  ...(['allOf', 'anyOf', 'oneOf'] as const).flatMap((keyword) =>
    (node[keyword] ?? []).map((schema, step) => ({ keyword, step, schema })),
  ),
  ...(node.not ? [{ keyword: 'not' as const, schema: node.not }] : []),
]

export const placeOf = (parent: Place, { keyword, step }: Subschema): Place =>
  step === undefined ? parent.child(keyword) : parent.child(keyword).at(step)

/** Every node of a schema, with its path from the root. */
export function pathsOf(root: Schema): Map<Schema, Path> {
  const paths = new Map<Schema, Path>([[root, []]])
  for (const [node, path] of paths) {
    for (const { keyword, step, schema } of [...membersOf(node), ...branchesOf(node)])
      paths.set(schema, step === undefined ? [...path, keyword] : [...path, keyword, step])
  }
  return paths
}

export const containsRules: (node: Schema) => boolean = oncePer(
  (node) => rulesOf(node).length > 0 || membersOf(node).some(({ schema }) => containsRules(schema)),
)
