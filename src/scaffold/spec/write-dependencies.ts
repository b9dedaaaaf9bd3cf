import { textAt } from '../../kube/json.ts'
import { type Choices, decide, IGNORE, type Written } from '../decisions.ts'
import { allNamed, idOf, isText, loopsTo, named } from '../fields.ts'
import type { Kind } from '../kind.ts'
import { inObject, type Visit, writeVisits } from '../lua/loops.ts'
import { block, call, paragraphs, quote, script, table, tableKey, when } from '../lua/text.ts'
import { findReferences, type Reference } from './references.ts'
import { type Pod, podTemplateHelper, podValue, templateOf, workloadIn } from './workload.ts'

const POD_DEPENDENCIES = 'kube.getPodDependencies(template, obj.metadata.namespace) or {}'

const ADD_POD = block(
  'local function addPod(template)',
  block(`for _, ref in ipairs(${POD_DEPENDENCIES}) do`, ['table.insert(refs, ref)']),
)

const ADD = `local function add(kind, name, namespace, apiVersion)
  apiVersion = apiVersion or versions[kind or ""]
  if (apiVersion or "") ~= "" and (kind or "") ~= "" and (name or "") ~= "" then
    table.insert(refs, {
      apiVersion = apiVersion,
      kind = kind,
      name = name,
      namespace = namespace ~= "" and namespace or obj.metadata.namespace,
    })
  end
end`.split('\n')

const visitReference = ({ field, name, kind, versions }: Reference): Visit => ({
  field,
  write(luaFor) {
    const stated = (key: string): string[] => when(isText(field.child(key)), luaFor(field.child(key)))
    const kinds = [...(versions ? stated('kind') : []), ...when(kind, quote(kind ?? ''))]
    const [namespace = 'nil'] = stated('namespace')
    const rest =
      versions && isText(field.child('apiVersion'))
        ? [namespace, ...stated('apiVersion')]
        : stated('namespace')
    return call('add', [kinds.join(' or '), luaFor(name), ...rest])
  },
})

const visitPod = (pod: Pod): Visit => ({
  field: podValue(pod),
  write: (luaFor) => [`addPod(${templateOf(pod, luaFor(podValue(pod)))})`],
})

function writeBody(references: Reference[], pods: Pod[], { root }: Kind): string[] {
  const [only] = pods
  if (only && pods.length === 1 && loopsTo(only.field) === 0 && references.length === 0)
    return [`local template = ${templateOf(only, inObject(podValue(only)))}`, `return ${POD_DEPENDENCIES}`]
  const versions = new Map(
    references.flatMap(({ kind = '', versions = { [kind]: 'v1' } }) => Object.entries(versions)),
  )
  const entries = [...versions].map(([kind, version]) => `${tableKey(kind)} = ${quote(version)}`)
  const visit = (visits: Visit[]): string[] => writeVisits(visits, [{ name: 'obj', field: root }])
  return paragraphs(
    [
      'local refs = {}',
      ...when(pods.length > 0, ...ADD_POD),
      ...when(references.length > 0, ...table('local versions = ', entries), ...ADD),
    ],
    [
      ...visit(pods.map(visitPod)),
      ...when(
        references.length > 0,
        '-- Guess: these fields name what the object needs. Remove any that it creates itself.',
      ),
      ...visit(references.map(visitReference)),
      'return refs',
    ],
  )
}

/** Whether the script finds an apiVersion and a kind in each value that the objects show. */
function isResolved({ field, kind, versions }: Reference): boolean {
  if (!versions) return kind !== undefined
  return field.seen.every(
    (ref) => textAt(ref, 'apiVersion') || Object.hasOwn(versions, textAt(ref, 'kind') || (kind ?? '')),
  )
}

export function writeGetDependencies(kind: Kind, choices: Choices): Written {
  if (!kind.isNamespaced)
    return { note: 'Karmada never asks for the dependencies of a cluster-scoped object.' }
  const { pods } = workloadIn(kind.spec)
  const found = findReferences(kind)
  const known = found.filter((reference) => reference.kind || reference.versions)
  const decisions = known.map(({ field, kind = 'object', doubt }) =>
    decide(choices, {
      id: `dependency:${idOf(field)}`,
      topic: 'Dependencies',
      subject: `The ${kind} in ${named(field)}`,
      labels: { follow: 'follows', [IGNORE]: 'is ignored' },
      guess: doubt ? IGNORE : 'follow',
      why: doubt,
    }),
  )
  const followed = known.filter((_, index) => decisions[index]?.chosen !== IGNORE)
  // Those that the objects use come first.
  const placesOf = (references: (Reference | Pod)[]): string =>
    allNamed(
      references.map(({ field }) => field).sort((a, b) => Number(!a.seen.length) - Number(!b.seen.length)),
      20,
    )
  const unknown = found.filter((reference) => !isResolved(reference))
  const ignored = known.filter(
    (reference) => reference.doubt && !followed.includes(reference) && !unknown.includes(reference),
  )
  const remark = [
    ...when(
      unknown.length > 0,
      `What is named in ${placesOf(unknown)} is not propagated, because its kind or version is unknown.`,
    ),
    ...when(
      ignored.length > 0,
      `What is named in ${placesOf(ignored)} is not propagated, because it usually has a policy of its own.`,
    ),
  ].join(' ')
  const sources = [
    ...when(pods.length > 0, `what the pods of ${allNamed(pods.map(({ field }) => field))} use`),
    ...when(followed.length > 0, `what is named in ${allNamed(followed.map(({ field }) => field))}`),
  ]
  if (sources.length === 0) {
    const note =
      found.length > 0
        ? 'No reference is followed.'
        : 'No pod template and no reference to another object was found.'
    return { note, decisions, remark }
  }
  return {
    script: script(
      podTemplateHelper(pods),
      block('function GetDependencies(obj)', writeBody(followed, pods, kind)),
    ),
    note: `Lists ${sources.join(', and ')}.`,
    decisions,
    remark,
  }
}
