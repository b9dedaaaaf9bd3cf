import { groupBy } from '../../text/collections.ts'
import { listedAsCode } from '../../text/words.ts'
import { describePath, type Step } from '../fields.ts'
import {
  block,
  itemName,
  loopOver,
  paragraphs,
  quote,
  read,
  script,
  splitAtLoop,
  table,
  tableKey,
  type Written,
  when,
} from '../lua-text.ts'
import type { Reference } from './references.ts'
import type { Pod } from './workload.ts'
import { podPath, templateOf } from './write-replicas.ts'

/** Something to do at a path. `write` gets a way to read below the place that the path leads to. */
interface Visit {
  path: Step[]
  write: (valueAt: (...keys: string[]) => string) => string
}

/** Visits that pass through the same list share one loop. */
function writeVisits(visits: Visit[], table: string, taken: string[]): string[] {
  const groups = groupBy(visits, (visit) => {
    const { keys, loop } = splitAtLoop(visit.path)
    return loop ? JSON.stringify(keys) : visit
  })
  return groups.flatMap((group) => {
    const { keys, loop } = splitAtLoop(group[0]?.path ?? [])
    if (!loop) return group.map(({ write }) => write((...below) => read(table, [...keys, ...below])))
    const entry = itemName(keys.at(-1) ?? '', taken)
    const inner = group.map((visit) => ({ ...visit, path: splitAtLoop(visit.path).rest }))
    return loopOver(`_, ${entry}`, loop, read(table, keys), writeVisits(inner, entry, [...taken, entry]))
  })
}

const visitReference = ({ field, kind, nameKey, hasNamespace }: Reference): Visit => ({
  path: field.path,
  write(valueAt) {
    if (!kind) return `addRef(${valueAt()})`
    const name = nameKey ? valueAt(nameKey) : valueAt()
    return `add(${[quote(kind), name, ...when(hasNamespace, valueAt('namespace'))].join(', ')})`
  },
})

const visitPod = (pod: Pod): Visit => ({
  path: podPath(pod),
  write: (valueAt) => `addPod(${templateOf(pod, valueAt())})`,
})

function writeAdd(references: Reference[]): string[] {
  const plain = references.filter(({ kind }) => kind)
  const takesNamespace = plain.some(({ hasNamespace }) => hasNamespace)
  const namespace = `namespace = ${takesNamespace ? 'namespace or ' : ''}obj.metadata.namespace`
  const insert = (...fields: string[]): string[] => table('table.insert(refs, ', fields, ')')
  const add = block(
    `local function add(kind, name${takesNamespace ? ', namespace' : ''})`,
    block(
      'if name ~= nil and name ~= "" then',
      insert('apiVersion = "v1"', 'kind = kind', 'name = name', namespace),
    ),
  )
  const versions = Object.entries(
    Object.fromEntries(references.flatMap((each) => Object.entries(each.versions ?? {}))),
  )
  const typedHasNamespace = references.some(({ kind, hasNamespace }) => !kind && hasNamespace)
  const addRef = block('local function addRef(ref)', [
    ...when(
      versions.length > 0,
      ...table(
        'local versions = ',
        versions.map(([kind, version]) => `${tableKey(kind)} = ${quote(version)}`),
      ),
    ),
    `local apiVersion = ref and ${versions.length > 0 ? '(ref.apiVersion or versions[ref.kind or ""])' : 'ref.apiVersion'}`,
    ...block(
      'if apiVersion and ref.kind and ref.name then',
      insert(
        'apiVersion = apiVersion',
        'kind = ref.kind',
        'name = ref.name',
        `namespace = ${typedHasNamespace ? 'ref.namespace or ' : ''}obj.metadata.namespace`,
      ),
    ),
  ])
  return [...when(plain.length > 0, ...add), ...when(plain.length < references.length, ...addRef)]
}

const podDependencies = 'kube.getPodDependencies(template, obj.metadata.namespace) or {}'

/** The template of a kind that has just one, outside any list. */
function onlyTemplate([pod, ...others]: Pod[]): string | undefined {
  if (!pod || others.length > 0) return undefined
  const { keys, loop } = splitAtLoop(podPath(pod))
  return loop ? undefined : `local template = ${templateOf(pod, read('obj', keys))}`
}

function writeBody(references: Reference[], pods: Pod[]): string[] {
  const template = onlyTemplate(pods)
  if (template && references.length === 0) return [template, `return ${podDependencies}`]
  const visitedPods = template ? [] : pods
  const addPod = block(
    'local function addPod(template)',
    block(`for _, ref in ipairs(${podDependencies}) do`, ['table.insert(refs, ref)']),
  )
  return paragraphs(
    [
      ...(template ? [template, `local refs = ${podDependencies}`] : ['local refs = {}']),
      ...when(visitedPods.length > 0, ...addPod),
      ...when(references.length > 0, ...writeAdd(references)),
    ],
    [
      ...writeVisits(visitedPods.map(visitPod), 'obj', []),
      ...when(
        references.length > 0,
        '-- Guess: these fields name what the object needs. Remove any that it creates itself.',
      ),
      ...writeVisits(references.map(visitReference), 'obj', []),
      'return refs',
    ],
  )
}

export function writeGetDependencies(references: Reference[], pods: Pod[]): Written {
  const placesOf = (found: (Pod | Reference)[]): string =>
    listedAsCode(
      found.map(({ field }) => describePath(field.path)),
      6,
    )
  const sources = [
    ...when(pods.length > 0, `what the pods of ${placesOf(pods)} use`),
    ...when(references.length > 0, `what is named in ${placesOf(references)}`),
  ]
  if (sources.length === 0) return { note: 'No pod template and no reference to another object was found.' }
  return {
    script: script(block('function GetDependencies(obj)', writeBody(references, pods))),
    note: `Lists ${sources.join(', and ')}.`,
  }
}
