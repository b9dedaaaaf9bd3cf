import { readInput } from '../../kube/input.ts'
import { getIn, isObject, type Json, type JsonObject, type Path } from '../../kube/json.ts'
import type { SourceDocument } from '../../kube/source-document.ts'
import { type Diagnostic, isError } from '../../text/diagnostic.ts'
import { nearest } from '../../text/nearest.ts'
import { decode, type UnknownKey } from '../go-types/decode.ts'
import { statusItemType } from '../go-types/types.ts'
import type { StatusItem } from '../types.ts'
import { pastedInside } from './pasted-inside.ts'
import { sampleSizeRefusal } from './sample-size.ts'
import { wrongTypeDiagnostic } from './wrong-type.ts'

const MAX_WARNINGS = 20
/** More than a binding could hold: etcd stores 1.5 MB. */
const MAX_ITEMS = 100_000

const isBinding = (value: Json): boolean =>
  isObject(value) && (value.kind === 'ResourceBinding' || value.kind === 'ClusterResourceBinding')

/** Parts of a binding, or of a test case, as people copy them. */
const wrappers: Path[] = [['status', 'aggregatedStatus'], ['aggregatedStatus'], ['statusItems']]

const namesCluster = (value: Json | undefined): boolean =>
  isObject(value) && Object.keys(value).some((key) => key.toLowerCase() === 'clustername')

/** A status may list clusters too, but it would not nest their statuses after keys of its own. */
const isPastedItem = (map: JsonObject): boolean =>
  Object.keys(map)[0] !== 'clusterName' && (isObject(map.status) || typeof map.applied === 'boolean')

/** Where a document keeps its list of items. Undefined if it is one item itself. */
function listPath(value: Json): Path | undefined {
  if (isBinding(value)) return wrappers[0]
  return namesCluster(value) ? undefined : wrappers.find((path) => Array.isArray(getIn(value, path)))
}

/** Whether an imported document belongs in the status input. */
export function holdsStatusItems(value: Json): boolean {
  if (isBinding(value)) return true
  const isPartOfMore = isObject(value) && ['kind', 'desiredObj', 'output'].some((key) => key in value)
  return isObject(value) && !isPartOfMore && (namesCluster(value) || listPath(value) !== undefined)
}

/** A document's items, and the path of each. */
function itemsIn({ value }: SourceDocument): { entries: Json[]; pathOf: (index: number) => Path } {
  const path = listPath(value)
  const list = path ? (getIn(value, path) ?? []) : value
  if (path && Array.isArray(list)) return { entries: list, pathOf: (index) => [...path, index] }
  return { entries: [list], pathOf: () => path ?? [] }
}

function unknownField(document: SourceDocument, item: Path, { path, known }: UnknownKey): Diagnostic {
  const key = String(path.at(-1))
  const meant = nearest(key, known)
  const range = document.rangeOf([...item, ...path], 'key')
  const advice = meant ? `Did you mean \`${meant}\`?` : 'What the cluster reported belongs under `status`.'
  return {
    id: 'unknown-field',
    severity: 'warning',
    message: `A status item has no field \`${key}\`, so the script does not see it. ${advice}`,
    range,
    ...(meant && { fix: { title: `Change to ${meant}`, edits: [{ range, text: meant }] } }),
  }
}

/** Reads one item per document, as karmadactl does, and also a list of items or a whole binding. */
export function readStatusItems(text: string): { items?: StatusItem[]; diagnostics: Diagnostic[] } {
  const { used, diagnostics: read } = readInput(text, { documents: { is: () => true } }, { limit: MAX_ITEMS })
  const { documents } = used
  const diagnostics = [...read]
  if (diagnostics.some(isError)) return { diagnostics }
  const tooLarge = sampleSizeRefusal(documents)
  if (tooLarge) return { diagnostics: [tooLarge] }

  const secondBinding = documents.filter(({ value }) => isBinding(value))[1]
  if (secondBinding) {
    const message = 'There are several bindings here. Keep only that of the object.'
    return {
      diagnostics: [{ id: 'several-objects', severity: 'error', message, range: secondBinding.range }],
    }
  }

  const items: StatusItem[] = []
  for (const document of documents) {
    const { entries, pathOf } = itemsIn(document)
    for (const [index, item] of entries.entries()) {
      if (item === null) continue
      if (items.length === MAX_ITEMS) {
        const message = 'The input is too large: the limit is 100,000 status items.'
        return { diagnostics: [{ id: 'input-limit', severity: 'error', message }] }
      }
      const path = pathOf(index)
      const decoded = decode(item, statusItemType)
      if ('error' in decoded) return { diagnostics: [wrongTypeDiagnostic(document, path, decoded)] }
      for (const key of decoded.unknown) {
        if (diagnostics.length < MAX_WARNINGS) diagnostics.push(unknownField(document, path, key))
      }
      if (!namesCluster(item) && decoded.unknown.length === 0 && diagnostics.length < MAX_WARNINGS) {
        const message = 'This status item has no `clusterName`. Is its start cut off?'
        diagnostics.push({
          id: 'required-field',
          severity: 'warning',
          message,
          range: document.rangeOf(path),
        })
      }
      const pasted = pastedInside(item, 'clusterName', isPastedItem)
      if (pasted && diagnostics.length < MAX_WARNINGS) {
        const message =
          'Another status item seems to start here, but it is indented and so is read as part of the one above.'
        const range = document.rangeOf([...path, ...pasted], 'key')
        diagnostics.push({ id: 'documents-joined', severity: 'warning', message, range })
      }
      items.push(decoded.value as StatusItem)
    }
  }
  return { items, diagnostics }
}
