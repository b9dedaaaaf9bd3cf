// A hub takes a CEL expression that fails as "no match" and says nothing, so a slip empties the decision.
import type { Checked } from '../../cel/checker/check.ts'
import { compilePredicate } from '../../cel/predicate.ts'
import { childrenOf } from '../../cel/syntax/tree.ts'
import { objectMetaShape } from '../../crd/object-meta.ts'
import type { Path } from '../../kube/json.ts'
import { childOf, type Schema } from '../../kube/schema.ts'
import type { Stored } from '../../placement/model.ts'
import type { Plan } from '../../placement/scheduler.ts'
import { kinds } from '../../placement/schemas.ts'
import type { Diagnostic } from '../../text/diagnostic.ts'
import { nearest } from '../../text/nearest.ts'

const metadata: Schema = {
  properties: Object.fromEntries(Object.keys(objectMetaShape.fields).map((name) => [name, {}])),
}
const cluster: Schema = {
  properties: { apiVersion: {}, kind: {}, metadata, ...kinds.ManagedCluster.schema.properties },
}

interface UnknownField {
  name: string
  known: string[]
}

/** The fields that an expression reads of a ManagedCluster, and that none has. */
function unknownFields(root: Checked): UnknownField[] {
  const unknown: UnknownField[] = []
  function schemaOf(node: Checked, variables: ReadonlyMap<string, Schema | undefined>): Schema | undefined {
    if (node.kind === 'name') return variables.get(node.name)
    if (node.kind === 'loop') {
      const items = schemaOf(node.range, variables)?.items
      schemaOf(node.step, new Map([...variables, [node.variables.at(-1) ?? '', items]]))
      return undefined
    }
    const [owner] = childrenOf(node).map((child) => schemaOf(child, variables))
    const [, key] = node.kind === 'call' && ['_[_]', '_[?_]', '_?._'].includes(node.name) ? node.args : []
    const name = node.kind === 'select' ? node.field : key?.kind === 'literal' ? key.value : undefined
    if (typeof name !== 'string') return key && owner?.items
    const schema = childOf(owner, name)
    if (owner?.properties && !schema) unknown.push({ name, known: Object.keys(owner.properties) })
    return schema
  }
  schemaOf(root, new Map([['managedCluster', cluster]]))
  return unknown
}

const expressionsOf = ({ spec }: Stored<'Placement'>): { expression: string; path: Path }[] =>
  (spec.predicates ?? []).flatMap(({ requiredClusterSelector }, i) =>
    (requiredClusterSelector?.celSelector?.celExpressions ?? []).map((expression, j) => ({
      expression,
      path: ['spec', 'predicates', i, 'requiredClusterSelector', 'celSelector', 'celExpressions', j],
    })),
  )

/** Expressions that name a field that no cluster can have, or that failed on every cluster of `plan`. */
export function celFaults(placement: Stored<'Placement'>, plan?: Plan): Diagnostic[] {
  return expressionsOf(placement).flatMap(({ expression, path }): Diagnostic[] => {
    const compiled = compilePredicate(expression)
    const [field] = compiled.status === 'compiled' ? unknownFields(compiled.program.root) : []
    const error = plan?.celErrors.get(expression)
    if (!field && !error) return []
    const meant = field && nearest(field.name, field.known)
    const message = field
      ? `A ManagedCluster has no field \`${field.name}\` here.${meant ? ` Did you mean \`${meant}\`?` : ''}`
      : `This expression fails with "${error}" on every cluster that reaches it, and a hub takes that as no match.`
    return [{ id: 'cel-fails', severity: 'warning', message, range: placement.source.rangeOf(path) }]
  })
}
