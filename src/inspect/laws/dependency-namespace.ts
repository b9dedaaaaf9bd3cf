// Finds a dependency on a namespaced kind that has no namespace, or that `kube` put in `default`.
// Not finding a dependency is no error, so it is silently never propagated.
//
//   return { { apiVersion = "v1", kind = "Secret", name = obj.spec.secretName } }
import type { Run } from '../../karmada/types.ts'
import type { JsonObject } from '../../kube/json.ts'
import { listAt, namespaceOf } from '../../kube/objects.ts'
import type { Expression, Node } from '../../lua/syntax/nodes.ts'
import { argumentsOf, childrenOf, rangeOf } from '../../lua/syntax/tree.ts'
import { LuaTable } from '../../lua/values.ts'
import type { Fix } from '../../text/diagnostic.ts'
import type { TextEdit } from '../../text/edits.ts'
import type { Recording } from '../evidence/recording.ts'
import type { ReviewedScript } from '../reviewed-script.ts'
import type { Law, Violation } from '../rule.ts'
import type { Trial } from '../search/input.ts'
import { insert, layOut, replace, withDefault } from '../source/edits.ts'
import { isAccess, spansLine } from '../source/nodes.ts'
import type { Source } from '../source/source.ts'

const NAMESPACED = ['Secret', 'ConfigMap', 'ServiceAccount', 'Service', 'PersistentVolumeClaim']

export const dependencyNamespace: Law = {
  id: 'dependency-namespace',
  title: 'Dependency is sought in the wrong namespace',
  lesson: 'Not finding a dependency is no error, so it is never propagated.',
  operations: ['InterpretDependency'],
  *check(script) {
    const { schema, samples } = script.subject.kind
    // Generated objects have a namespace, which the user's own speak against.
    if (!schema && samples.length > 0 && !samples.some(namespaceOf)) return
    // A reference's own namespace is mostly left out, which changes no course of the script.
    const omissions = script.exploration.trials.filter(
      ({ change, run }) => change?.path?.at(-1) === 'namespace' && change.value === undefined && !run.error,
    )
    for (const trial of [...script.passing, ...omissions]) {
      const namespace = namespaceOf(trial.args.desired ?? {})
      if (namespace && namespace !== 'default') yield* fallbackToDefault(script.source, trial, namespace)
      if (namespace && homeless(trial.run).length > 0) yield* missingNamespaces(script, trial)
    }
  },
}

const homeless = ({ results }: Run): JsonObject[] =>
  listAt(results, 'dependencies').filter(
    ({ kind, namespace }) => NAMESPACED.includes(String(kind)) && !namespace,
  )

const ownNamespace = (source: Source): string => `${source.parameterName(0)}.metadata.namespace`

const fixWith = (source: Source, edit: TextEdit): Fix => ({
  title: `Use ${ownNamespace(source)}`,
  edits: [edit],
})

/** A namespace that the object may name is kept, with the object's own as its default. */
function withOwn(source: Source, value: Expression): Fix[] {
  const own = ownNamespace(source)
  return [replace(value, own), withDefault(source, value, own)].map((edit) => fixWith(source, edit))
}

function* fallbackToDefault(source: Source, trial: Trial, namespace: string): Generator<Violation> {
  const line = trial.run.defaultNamespace?.line
  if (
    line === undefined ||
    !listAt(trial.run.results, 'dependencies').some((each) => each.namespace === 'default')
  )
    return
  const call = source.calls('getPodDependencies').find((each) => spansLine(each, line))
  const argument = call && argumentsOf(call)[1]
  yield {
    range: source.rangeFor(argument),
    message: `\`kube.getPodDependencies\` gets nil for the namespace, so it names \`default\` instead of \`${namespace}\`.`,
    shownBy: trial,
    fixes: () => (argument ? withOwn(source, argument) : []),
    isBroken: (run, { args }) => run(args).defaultNamespace?.line === line,
  }
}

/** What to mark, and the edit that gives a reference the object's namespace. */
function mending(source: Source, recording: Recording, reference: LuaTable): { node?: Node; fixes?: Fix[] } {
  const [kind, namespace] = ['kind', 'namespace'].map((key) => recording.writeInto(reference, key))
  const value = namespace && recording.valueOf(namespace)
  if (value) return { node: namespace.node, fixes: withOwn(source, value) }
  const parent = kind && source.parentOf(kind.node)
  if (!parent) return {}
  const own = ownNamespace(source)
  const last = childrenOf(parent).at(-1) ?? parent
  const edit = isAccess(kind.node)
    ? insert(
        rangeOf(parent).end,
        layOut(source, parent, ['', `${source.textOf(kind.node.base)}.namespace = ${own}`]),
      )
    : insert(rangeOf(last).end, layOut(source, last, [',', `namespace = ${own}`]))
  return { node: parent, fixes: [fixWith(source, edit)] }
}

function* missingNamespaces(script: ReviewedScript, trial: Trial): Generator<Violation> {
  const { source } = script
  const recording = script.record(trial)
  const [returned] = recording.returned
  const references = (returned instanceof LuaTable ? returned.list : []).filter(
    (each) => each instanceof LuaTable,
  )
  for (const { kind, name } of homeless(trial.run)) {
    const reference = references.find((each) => each.get('kind') === kind && !each.get('namespace'))
    const { node, fixes = [] } = reference ? mending(source, recording, reference) : {}
    yield {
      range: source.rangeFor(node ?? recording.exit),
      message: `The reference to the ${kind}${name && trial.origin !== 'generated' ? ` \`${name}\`` : ''} has no namespace, although the object has one.`,
      shownBy: trial,
      fixes: () => fixes,
      isBroken: (run, { args }) => homeless(run(args)).some((each) => each.kind === kind),
    }
  }
}
