import { type Customization, isCustomization, readCustomization } from '../../karmada/customization/read.ts'
import { readDocuments } from '../../kube/documents.ts'
import { isObject, type JsonObject, textAt } from '../../kube/json.ts'
import { sizeRefusal } from '../../kube/limits.ts'
import {
  annotationsOf,
  labelsOf,
  listAt,
  mapAt,
  nameOf,
  namespaceOf,
  withMetadata,
} from '../../kube/objects.ts'
import { MANAGED, TEMPLATE_GENERATION, WORK_NAMESPACE, WORK_PREFIX } from '../../policy/manifest.ts'
import { type Diagnostic, isError, type TextFile } from '../../text/diagnostic.ts'
import type { Position } from '../../text/positions.ts'
import { isBinding, isWork } from './kinds.ts'

/** Where a part of a file begins. */
export interface Origin {
  path: string
  linesBefore: number
}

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
  customizations: (Customization & { origin: Origin })[]
  crds: JsonObject[]
  errors: (Diagnostic & { path: string })[]
}

/** The outputs of several commands, pasted one after another: each starts with `apiVersion`, or follows a prompt. */
function partsOf(text: string): { text: string; linesBefore: number }[] {
  const parts = [{ lines: [] as string[], linesBefore: 0 }]
  let hasType = false
  for (const [index, line] of text.split(/(?<=\n)/).entries()) {
    const isPrompt = /^(\S*[$%] |\S+# )(kubectl|karmadactl|k) /.test(line)
    const isType = /^\uFEFF?apiVersion:/.test(line)
    if (isPrompt || (isType && hasType)) parts.push({ lines: [], linesBefore: index })
    hasType = isType || (hasType && !isPrompt && !line.startsWith('---'))
    parts.at(-1)?.lines.push(isPrompt ? '\n' : line)
  }
  return parts.map(({ lines, linesBefore }) => ({ text: lines.join(''), linesBefore }))
}

export const inFile = ({ linesBefore }: Origin, { line, column }: Position): Position => ({
  line: line + linesBefore,
  column,
})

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
export function readIncident(files: TextFile[]): IncidentReading {
  const evidence = new Map<string, Evidence>()
  const reading: Omit<IncidentReading, 'evidence'> = { customizations: [], crds: [], errors: [] }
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
  const sort = (object: JsonObject, path: string): void => {
    const resource = mapAt(object, 'spec', 'resource')
    const [manifest] = listAt(object, 'spec', 'workload', 'manifests')
    const cluster = clusterOf(object, path)
    if (object.kind === 'CustomResourceDefinition') reading.crds.push(object)
    else if (isBinding(object)) about(resource, resource).binding = object
    else if (isWork(object))
      about(manifest ?? {}).works.set(namespaceOf(object).replace(WORK_PREFIX, ''), object)
    else if (cluster !== undefined) about(object).members.set(cluster, asStored(object))
    else if (!textAt(object, 'apiVersion').includes('.karmada.io/')) about(object).template = asStored(object)
  }

  for (const { path, text } of files) {
    for (const part of sizeRefusal(text) ? [{ text, linesBefore: 0 }] : partsOf(text)) {
      const origin = { path, linesBefore: part.linesBefore }
      const { documents, diagnostics } = readDocuments(part.text, { unwrapLists: true })
      const faults = [...diagnostics]
      for (const document of documents) {
        const { value } = document
        if (isCustomization(value)) {
          const { customization, diagnostics } = readCustomization(document)
          faults.push(...diagnostics)
          if (customization) reading.customizations.push(Object.assign(customization, { origin }))
        } else if (isObject(value) && value.kind) sort(value, path)
        else {
          const message = 'This is not a Kubernetes object. Give what `kubectl get -o yaml` prints.'
          faults.push({ id: 'not-an-object', severity: 'error', message, range: document.range })
        }
      }
      for (const { id, severity, message, range } of faults.filter(isError)) {
        const placed = range && { start: inFile(origin, range.start), end: inFile(origin, range.end) }
        reading.errors.push({ id, severity, message, range: placed, path })
      }
    }
  }
  return {
    ...reading,
    evidence: [...evidence.values()].filter(({ identity }) => nameOf(identity) && identity.kind),
  }
}
