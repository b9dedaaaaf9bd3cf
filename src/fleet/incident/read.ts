import { type Customization, readCustomization } from '../../karmada/customization/read.ts'
import { readInput } from '../../kube/input.ts'
import { type JsonObject, textAt } from '../../kube/json.ts'
import {
  annotationsOf,
  labelsOf,
  listAt,
  mapAt,
  nameOf,
  namespaceOf,
  titleOf,
  withMetadata,
} from '../../kube/objects.ts'
import { MANAGED, TEMPLATE_GENERATION, WORK_NAMESPACE, WORK_PREFIX } from '../../policy/manifest.ts'
import { applied, type Given, isNoTemplate, type Resources, roles } from '../../policy/resources.ts'
import { type Diagnostic, isError, type TextFile, type Unchecked } from '../../text/diagnostic.ts'
import { isBinding, isWork } from './kinds.ts'

/** All that was given about one template. */
export interface Evidence {
  /** An object with its apiVersion, kind, namespace and name. */
  identity: JsonObject
  template?: JsonObject
  binding?: JsonObject
  /** By cluster. */
  works: Map<string, JsonObject>
  members: Map<string, JsonObject>
}

export interface IncidentReading {
  evidence: Evidence[]
  customizations: (Customization & { path: string })[]
  crds: JsonObject[]
  /** The policies and Clusters, if any were given. */
  resources: Resources
  errors: (Diagnostic & { path: string })[]
  notChecked: Unchecked[]
}

/** What is copied from a terminal has the commands in it. Their lines stay, so that the others keep their numbers. */
const withoutPrompts = (text: string): string =>
  text.replace(/^ *(\S*[$%] |\S+# )(kubectl|karmadactl|k) .*/gm, '---')

/** Older releases name the Work in a label. A copy that has lost both is named after its file. */
function clusterOf(object: JsonObject, path: string): string | undefined {
  const marks = { ...labelsOf(object), ...annotationsOf(object) }
  const named = textAt(marks, WORK_NAMESPACE).replace(WORK_PREFIX, '')
  if (named) return named
  return marks[MANAGED] || marks[TEMPLATE_GENERATION] ? path.replace(/^.*[\\/]|\.\w+$/g, '') : undefined
}

/** Tools that tidy kubectl's output remove the version, which every stored object has and every update needs. */
const asStored = (object: JsonObject): JsonObject =>
  withMetadata(object, { resourceVersion: textAt(object, 'metadata', 'resourceVersion') || '1' })

/** Sorts what kubectl printed, in any order, by the template that it is about. */
export function readIncident(files: TextFile[], release?: string): IncidentReading {
  const evidence = new Map<string, Evidence>()
  const reading: Omit<IncidentReading, 'evidence' | 'resources'> = {
    customizations: [],
    crds: [],
    errors: [],
    notChecked: [],
  }
  const about = (object: JsonObject, metadata = mapAt(object, 'metadata')): Evidence => {
    const [name, namespace] = [textAt(metadata, 'name'), textAt(metadata, 'namespace')]
    const identity = {
      apiVersion: textAt(object, 'apiVersion'),
      kind: textAt(object, 'kind'),
      metadata: { name, namespace },
    }
    const key = JSON.stringify(identity)
    const known = evidence.get(key) ?? { identity, works: new Map(), members: new Map() }
    evidence.set(key, known)
    return known
  }
  /** Gives whether the object has a part in the replay. */
  const sort = (object: JsonObject, path: string): boolean => {
    const resource = mapAt(object, 'spec', 'resource')
    const [manifest = {}] = listAt(object, 'spec', 'workload', 'manifests')
    const cluster = clusterOf(object, path)
    if (object.kind === 'CustomResourceDefinition') reading.crds.push(object)
    else if (isBinding(object) && resource.kind && resource.name) about(resource, resource).binding = object
    else if (isWork(object) && manifest.kind && nameOf(manifest))
      about(manifest).works.set(namespaceOf(object).replace(WORK_PREFIX, ''), object)
    else if (isNoTemplate(object) || !nameOf(object)) return false
    else if (cluster !== undefined) about(object).members.set(cluster, asStored(object))
    else about(object).template = asStored(object)
    return true
  }

  const given = { policies: [] as Given[], clusters: [] as Given[], templates: [] }
  for (const { path, text } of files) {
    const { used, diagnostics } = readInput(withoutPrompts(text), roles, { separate: true })
    const readings = used.customizations.map(readCustomization)
    for (const error of [diagnostics, ...readings.map((each) => each.diagnostics)].flat().filter(isError))
      reading.errors.push({ ...error, path })
    for (const { customization } of readings)
      if (customization) reading.customizations.push(Object.assign(customization, { path }))
    for (const role of ['policies', 'clusters'] as const)
      for (const document of used[role])
        given[role].push({ object: document.value as JsonObject, origin: { path, document } })
    for (const document of [...used.others, ...used.webhooks]) {
      if (sort(document.value as JsonObject, path)) continue
      const message = `The ${titleOf(document.value)} at line ${document.range.start.line} was not used: it is cut off, or has no part in a replay.`
      reading.notChecked.push({ id: 'document-unused', message })
    }
  }
  return { ...reading, resources: applied(given, release), evidence: [...evidence.values()] }
}
