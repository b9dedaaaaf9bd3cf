import type { TableConstructorExpression } from 'luaparse'
import type { Run } from '../../karmada/types.ts'
import type { Fix, TextEdit } from '../../kube/diagnostic.ts'
import { getIn, isObject, type JsonObject } from '../../kube/json.ts'
import { argumentsOf, lineOf, rangeOf } from '../../lua/syntax/tree.ts'
import type { Check } from '../check.ts'
import { insert, layOut, replace } from '../source/edits.ts'
import { keyOf, literalOf, spansLine } from '../source/nodes.ts'
import type { Source } from '../source/source.ts'
import { writesIn } from '../source/writes.ts'

const NAMESPACED = ['Secret', 'ConfigMap', 'ServiceAccount', 'Service', 'PersistentVolumeClaim']

const dependenciesOf = ({ results }: Run): JsonObject[] =>
  Array.isArray(results?.dependencies) ? results.dependencies.filter(isObject) : []

const homeless = (run: Run): JsonObject[] =>
  dependenciesOf(run).filter(({ kind, namespace }) => NAMESPACED.includes(String(kind)) && !namespace)

export const dependencyNamespace: Check = {
  *probe(lab) {
    const { source, given } = lab
    const namespace = getIn(given.args.desired, ['metadata', 'namespace'])
    if (!namespace) return
    const own = `${source.parameterName(0)}.metadata.namespace`
    const fixWith = (edit: TextEdit): Fix[] => [{ title: `Use ${own}`, edits: [edit] }]

    const { defaultNamespace } = given.run
    const wentToDefault = dependenciesOf(given.run).some((dependency) => dependency.namespace === 'default')
    if (defaultNamespace && wentToDefault && namespace !== 'default') {
      const call = source.calls('getPodDependencies').find((each) => spansLine(each, defaultNamespace.line))
      const argument = call && argumentsOf(call)[1]
      yield {
        range: source.rangeFor(argument),
        message: `\`kube.getPodDependencies\` gets nil for the namespace, so it names \`default\` instead of \`${namespace}\`.`,
        fix: () =>
          argument &&
          lab.firstCure(fixWith(replace(argument, own)), (run) => {
            const next = run(given.args)
            return !next.error && next.defaultNamespace?.line !== defaultNamespace.line
          }),
      }
    }

    const lost = homeless(given.run)
    for (const kind of new Set(lost.map((dependency) => dependency.kind))) {
      const reference = referenceFor(source, String(kind))
      const written = reference?.fields.find((field) => keyOf(field) === 'namespace')
      const name = lost.find((dependency) => dependency.kind === kind)?.name
      yield {
        range: source.rangeFor(written ?? reference ?? source.returnOn(given.run.returnLine)),
        message: `The reference to the ${kind}${name ? ` \`${name}\`` : ''} has no namespace, although the object is in \`${namespace}\`.`,
        fix: () =>
          reference &&
          lab.firstCure(
            fixWith(
              written ? replace(written.value, own) : addField(source, reference, `namespace = ${own}`),
            ),
            (run) => {
              const next = run(given.args)
              return !next.error && homeless(next).length < lost.length
            },
          ),
      }
    }
  },
}

/** The table that most likely became a reference of this kind: one that names the kind and lacks a namespace. */
function referenceFor(source: Source, kind: string): TableConstructorExpression | undefined {
  const candidates = writesIn(source).flatMap(({ node, value }) => {
    const table = source.parentOf(node)
    if (keyOf(node) !== 'kind' || table?.type !== 'TableConstructorExpression') return []
    const named = literalOf(value)
    const namespace = table.fields.find((field) => keyOf(field) === 'namespace')?.value
    const looksRight =
      namespace && source.textOf(source.definitionOf(namespace)).endsWith('metadata.namespace')
    return (named ?? kind) === kind ? { table, rank: (looksRight ? 2 : 0) + (named ? 0 : 1) } : []
  })
  return candidates.sort((a, b) => a.rank - b.rank)[0]?.table
}

function addField(source: Source, table: TableConstructorExpression, field: string): TextEdit {
  const last = table.fields.at(-1) ?? table
  const text = lineOf(last) > lineOf(table) ? layOut(source, last, [',', field]) : `, ${field}`
  return insert(rangeOf(last).end, text)
}
