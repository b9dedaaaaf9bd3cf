import { type Input, type Role, readInput } from '../../kube/input.ts'
import { getIn, type Json, type Path, textAt } from '../../kube/json.ts'
import { groupOf } from '../../kube/objects.ts'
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
      fix: document.fixFor(`Set ${field} to ${wanted}`, [{ path: [field], value: wanted }]),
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

export const customizationRole: Role = {
  is: isCustomization,
  kinds: [customizationType.kind],
  group: groupOf(customizationType),
}

export const webhookRole: Role = { kinds: ['ResourceInterpreterWebhookConfiguration'] }

export interface CustomizationFile extends Omit<Input<string>, 'used'> {
  customizations: Customization[]
  webhooks: SourceDocument[]
}

export function readCustomizations(text: string, { named }: Pick<Role, 'named'> = {}): CustomizationFile {
  const roles = { rules: { ...customizationRole, named }, webhooks: webhookRole }
  const { used, ...input } = readInput(text, roles, { limit: MAX_OBJECTS })
  const readings = used.rules.map(readCustomization)
  return {
    ...input,
    customizations: readings.flatMap((reading) => reading.customization ?? []),
    webhooks: used.webhooks,
    diagnostics: [input, ...readings].flatMap((reading) => reading.diagnostics),
  }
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
