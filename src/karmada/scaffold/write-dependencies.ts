import { describePath, type Step } from './fields.ts'
import type { Reference } from './find-references.ts'
import type { Pod } from './find-workload.ts'
import {
  block,
  itemName,
  listOf,
  loopOver,
  paragraphs,
  quote,
  read,
  script,
  splitAtLoop,
  table,
  type Written,
  when,
} from './lua-text.ts'
import { podPath, templateOf } from './write-replicas.ts'

/** Something to do at a path. `write` gets a way to read below the place that the path leads to. */
interface Visit {
  path: Step[]
  write: (valueAt: (...keys: string[]) => string) => string
}

/** Visits that pass through the same list share one loop. */
function writeVisits(visits: Visit[], table: string, taken: string[]): string[] {
  const groups = new Map<unknown, Visit[]>()
  for (const visit of visits) {
    const { keys, loop } = splitAtLoop(visit.path)
    const id = loop ? JSON.stringify(keys) : visit
    groups.set(id, [...(groups.get(id) ?? []), visit])
  }
  return [...groups.values()].flatMap((group) => {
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
    if (!kind) return `addTyped(${valueAt()})`
    const name = nameKey ? valueAt(nameKey) : valueAt()
    return `add(${[quote(kind), name, ...when(hasNamespace, valueAt('namespace'))].join(', ')})`
  },
})

const visitPod = (pod: Pod): Visit => ({
  path: podPath(pod),
  write: (valueAt) => `addPod(${templateOf(pod, valueAt())})`,
})

function writeAdd(references: Reference[]): string[] {
  const isTyped = references.some(({ kind }) => !kind)
  const takesNamespace = isTyped || references.some(({ hasNamespace }) => hasNamespace)
  const namespace = `namespace = ${takesNamespace ? 'namespace or ' : ''}obj.metadata.namespace`
  const insert = table(
    'table.insert(refs, ',
    ['apiVersion = "v1"', 'kind = kind', 'name = name', namespace],
    ')',
  )
  const typed = block('if ref and (ref.kind == "Secret" or ref.kind == "ConfigMap") then', [
    'add(ref.kind, ref.name, ref.namespace)',
  ])
  return [
    ...block(
      `local function add(kind, name${takesNamespace ? ', namespace' : ''})`,
      block('if name ~= nil and name ~= "" then', insert),
    ),
    ...when(isTyped, ...block('local function addTyped(ref)', typed)),
  ]
}

const podDependencies = (template: string): string =>
  `kube.getPodDependencies(${template}, obj.metadata.namespace) or {}`

function writeBody(references: Reference[], pods: Pod[]): string[] {
  const [pod] = pods
  const podPlace = pod && splitAtLoop(podPath(pod))
  const ofOnlyPod =
    pod &&
    podPlace &&
    !podPlace.loop &&
    pods.length === 1 &&
    podDependencies(templateOf(pod, read('obj', podPlace.keys)))
  if (ofOnlyPod && references.length === 0) return [`return ${ofOnlyPod}`]
  const visitedPods = ofOnlyPod ? [] : pods
  const addPod = block(
    'local function addPod(template)',
    block(`for _, ref in ipairs(${podDependencies('template')}) do`, ['table.insert(refs, ref)']),
  )
  return paragraphs(
    [
      `local refs = ${ofOnlyPod || '{}'}`,
      ...when(visitedPods.length > 0, ...addPod),
      ...when(references.length > 0, ...writeAdd(references)),
    ],
    [
      ...writeVisits(visitedPods.map(visitPod), 'obj', []),
      ...when(
        references.length > 0,
        '-- Guess, from the field names. Remove any that the controller creates itself.',
      ),
      ...writeVisits(references.map(visitReference), 'obj', []),
      'return refs',
    ],
  )
}

export function writeGetDependencies(references: Reference[], pods: Pod[]): Written {
  const places = [...pods, ...references].map(({ field }) => describePath(field.path))
  if (places.length === 0)
    return { note: 'No pod template and no reference to a Secret or a ConfigMap was found.' }
  return {
    script: script(block('function GetDependencies(obj)', writeBody(references, pods))),
    note: `Follows ${listOf(places)}.`,
  }
}
