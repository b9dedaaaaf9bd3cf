import { countEntries, readDocuments } from '../../kube/documents.ts'
import { getIn, isObject, type Json, type Path, textAt } from '../../kube/json.ts'
import type { SourceDocument } from '../../kube/source-document.ts'
import { type Diagnostic, isError } from '../../text/diagnostic.ts'
import type { Position } from '../../text/positions.ts'
import type { Draft, Scripts } from '../model.ts'
import { type Operation, operationNames, operations } from '../operations.ts'
import { checkFields } from './fields.ts'

export const customizationType = {
  apiVersion: 'config.karmada.io/v1alpha1',
  kind: 'ResourceInterpreterCustomization',
} as const

/** A draft that knows where it sits in the text it was read from. */
export interface Customization extends Draft {
  document: SourceDocument
}

export const scriptPath = (operation: Operation): Path => [
  'spec',
  'customizations',
  operations[operation].field,
  'luaScript',
]

/** Far more than a control plane holds. Each object costs time and memory, however short it is. */
const MAX_OBJECTS = 20_000

/** Also true of one whose kind is missing or misspelt, so that it gets an error instead of being passed over. */
export function isCustomization(value: Json): boolean {
  const kind = textAt(value, 'kind')
  if (kind === customizationType.kind) return true
  const isKarmadas = textAt(value, 'apiVersion') === customizationType.apiVersion
  const hasRules = getIn(value, ['spec', 'customizations']) !== undefined
  return hasRules && (kind === '' || isKarmadas || /^resourceinterpreter/i.test(kind))
}

function checkType(document: SourceDocument): Diagnostic[] {
  return Object.entries(customizationType)
    .filter(([field, wanted]) => getIn(document.value, [field]) !== wanted)
    .map(([field, wanted]) => ({
      id: field === 'kind' ? 'wrong-kind' : 'wrong-api-version',
      severity: 'error',
      message: `A customization needs \`${field}: ${wanted}\`.`,
      range: document.rangeOf([field]),
      fix: { title: `Set ${field} to ${wanted}`, edits: [document.editFor([field], wanted)] },
    }))
}

/** There is no customization when Karmada could not decode the document. */
export function readCustomization(document: SourceDocument): {
  customization?: Customization
  diagnostics: Diagnostic[]
} {
  const diagnostics = [...checkType(document), ...checkFields(document)]
  if (diagnostics.some(isError)) return { diagnostics }
  const text = (...path: Path): string => textAt(document.value, ...path)
  const scripts: Scripts = {}
  for (const operation of operationNames) {
    const script = text(...scriptPath(operation))
    if (script) scripts[operation] = script
  }
  const customization: Customization = {
    name: text('metadata', 'name'),
    target: { apiVersion: text('spec', 'target', 'apiVersion'), kind: text('spec', 'target', 'kind') },
    scripts,
    get source() {
      return document.asSaved
    },
    document,
  }
  return { customization, diagnostics }
}

/** The objects of a text, whether they stand alone, in a List or in a bare array. */
function readManifests(text: string): { documents: SourceDocument[]; diagnostics: Diagnostic[] } {
  const { documents, diagnostics } = readDocuments(text, { unwrapLists: true })
  const count = countEntries(documents)
  if (count > MAX_OBJECTS) {
    const message = `This text holds ${count} objects or entries, and the limit is ${MAX_OBJECTS}.`
    return { documents: [], diagnostics: [{ id: 'input-limit', severity: 'error', message }] }
  }
  const entriesOf = (document: SourceDocument): SourceDocument[] =>
    Array.isArray(document.value) ? document.value.flatMap((_, i) => document.child([i]) ?? []) : [document]
  return { documents: documents.flatMap(entriesOf), diagnostics }
}

/** Objects of other kinds are passed over. */
export function readCustomizations(text: string): {
  customizations: Customization[]
  diagnostics: Diagnostic[]
} {
  const manifests = readManifests(text)
  const readings = manifests.documents.filter(({ value }) => isCustomization(value)).map(readCustomization)
  const diagnostics = [manifests, ...readings].flatMap((reading) => reading.diagnostics)
  const stray = manifests.documents.find(({ value }) => !isObject(value))
  if (stray) {
    const message = 'This is not a Kubernetes object in YAML or JSON.'
    diagnostics.push({ id: 'not-an-object', severity: 'error', message, range: stray.range })
  }
  return { customizations: readings.flatMap((reading) => reading.customization ?? []), diagnostics }
}

export const toDraft = ({ name, target, scripts, source }: Customization): Draft => ({
  name,
  target,
  scripts,
  source,
})

export function positionInFile(
  customization: Customization,
  operation: Operation,
  inScript: Position,
): Position {
  const { document } = customization
  return document.stringAt(scriptPath(operation))?.positionOf(inScript) ?? document.range.start
}
