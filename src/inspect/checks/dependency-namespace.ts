import type { Run } from '../../karmada/types.ts'
import { formatPath, getIn, isObject, type JsonObject } from '../../kube/json.ts'
import type { Expression, Node } from '../../lua/syntax/nodes.ts'
import { argumentsOf, childrenOf, rangeOf } from '../../lua/syntax/tree.ts'
import type { Fix } from '../../text/diagnostic.ts'
import type { TextEdit } from '../../text/edits.ts'
import type { Check, Sighting } from '../check.ts'
import { mayBeAbsent } from '../generate/variations.ts'
import { changed, representatives } from '../probing/inputs.ts'
import type { Lab, ProbeRun } from '../probing/lab.ts'
import { insert, layOut, replace, withDefault } from '../source/edits.ts'
import { isAccess, keyOf, literalOf, spansLine } from '../source/nodes.ts'
import type { Source } from '../source/source.ts'
import { type Write, writesIn } from '../source/writes.ts'

const NAMESPACED = ['Secret', 'ConfigMap', 'ServiceAccount', 'Service', 'PersistentVolumeClaim']

const dependenciesOf = ({ results }: Run): JsonObject[] =>
  Array.isArray(results?.dependencies) ? results.dependencies.filter(isObject) : []

const homeless = (run: Run): JsonObject[] =>
  dependenciesOf(run).filter(({ kind, namespace }) => NAMESPACED.includes(String(kind)) && !namespace)

export const dependencyNamespace: Check = {
  *probe(lab) {
    const namespace = getIn(lab.given.args.desired, ['metadata', 'namespace'])
    if (lab.operation !== 'InterpretDependency' || typeof namespace !== 'string' || namespace === '') return
    const { kind, given } = lab
    // A reference's own namespace is mostly left out.
    const omissions = representatives(lab.placesRead())
      .filter(({ input, path }) => path.at(-1) === 'namespace' && mayBeAbsent(kind, input, path))
      .map(({ input, path }) =>
        lab.probe(`an object without ${formatPath(path)}`, changed(given.args, input, path, undefined)),
      )
    for (const trial of [given, ...omissions]) {
      if (namespace !== 'default') yield* fallbackToDefault(lab, trial, namespace)
      yield* missingNamespaces(lab, trial)
    }
  },
}

const ownNamespace = (source: Source): string => `${source.parameterName(0)}.metadata.namespace`

function provedFix(
  lab: Lab,
  trial: ProbeRun,
  edit: TextEdit,
  isBetter: (run: Run) => boolean,
): Fix | undefined {
  return lab.firstCure([{ title: `Use ${ownNamespace(lab.source)}`, edits: [edit] }], (run) => {
    const next = run(trial.args)
    return !next.error && isBetter(next)
  })
}

/** A namespace that the object may name is kept, with the object's own as its default. */
const withOwn = (source: Source, value: Expression, isOptional: boolean): TextEdit =>
  isOptional ? withDefault(source, value, ownNamespace(source)) : replace(value, ownNamespace(source))

function* fallbackToDefault(lab: Lab, trial: ProbeRun, namespace: string): Generator<Sighting> {
  const { source, given } = lab
  const line = trial.run.defaultNamespace?.line
  if (line === undefined || !dependenciesOf(trial.run).some((each) => each.namespace === 'default')) return
  const call = source.calls('getPodDependencies').find((each) => spansLine(each, line))
  const argument = call && argumentsOf(call)[1]
  yield {
    range: source.rangeFor(argument),
    message: `\`kube.getPodDependencies\` gets nil for the namespace, so it names \`default\` instead of \`${namespace}\`.`,
    trial: trial === given ? undefined : trial,
    fix: () =>
      argument &&
      provedFix(
        lab,
        trial,
        withOwn(source, argument, trial !== given),
        (run) => run.defaultNamespace?.line !== line,
      ),
  }
}

function* missingNamespaces(lab: Lab, trial: ProbeRun): Generator<Sighting> {
  const { source, given } = lab
  const lost = homeless(trial.run)
  for (const { kind, name } of lost) {
    const reference = referenceFor(source, String(kind))
    const { node, edit } = reference ? mending(source, reference, trial !== given) : {}
    yield {
      range: source.rangeFor(node ?? source.returnOn(trial.run.returnLine)),
      message: `The reference to the ${kind}${name && !lab.isGuess ? ` \`${name}\`` : ''} has no namespace, although the object has one.`,
      trial: trial === given ? undefined : trial,
      fix: () => edit && provedFix(lab, trial, edit, (run) => homeless(run).length < lost.length),
    }
  }
}

/** Where a reference is given its kind, and where its namespace if anywhere. */
interface Reference {
  kind: Write
  namespace: Write | undefined
}

/** The one that most likely has this kind: it names the kind, and its namespace does not look right. */
function referenceFor(source: Source, wanted: string): Reference | undefined {
  const writes = writesIn(source)
  const tableOf = ({ node }: Write): unknown =>
    isAccess(node) ? source.definitionOf(node.base) : source.parentOf(node)
  const candidates = writes
    .filter(({ node, value }) => keyOf(node) === 'kind' && (literalOf(value) ?? wanted) === wanted)
    .map((kind) => ({
      kind,
      namespace: writes.find(
        (write) => keyOf(write.node) === 'namespace' && tableOf(write) === tableOf(kind),
      ),
    }))
  const rank = ({ kind, namespace }: Reference): number => {
    const looksRight =
      namespace?.value && source.textOf(source.definitionOf(namespace.value)).endsWith('metadata.namespace')
    return (looksRight ? 2 : 0) + (literalOf(kind.value) ? 0 : 1)
  }
  return candidates.sort((a, b) => rank(a) - rank(b))[0]
}

/** What to mark, and the edit that gives the reference the object's namespace. */
function mending(
  source: Source,
  { kind, namespace }: Reference,
  isOptional: boolean,
): { node: Node; edit: TextEdit } {
  const own = ownNamespace(source)
  if (namespace?.value) return { node: namespace.node, edit: withOwn(source, namespace.value, isOptional) }
  const parent = source.parentOf(kind.node) ?? kind.node
  if (isAccess(kind.node)) {
    const assignment = `${source.textOf(kind.node.base)}.namespace = ${own}`
    return { node: parent, edit: insert(rangeOf(parent).end, layOut(source, parent, ['', assignment])) }
  }
  const last = childrenOf(parent).at(-1) ?? parent
  return { node: parent, edit: insert(rangeOf(last).end, layOut(source, last, [',', `namespace = ${own}`])) }
}
