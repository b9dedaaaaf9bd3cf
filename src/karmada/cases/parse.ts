import { formatPath, getIn, isObject, type Json, type JsonObject } from '../../kube/json.ts'
import type { SourceDocument } from '../../kube/source-document.ts'
import type { Diagnostic } from '../../text/diagnostic.ts'
import { nearest } from '../../text/nearest.ts'
import { decode } from '../go-types/decode.ts'
import { statusItemType } from '../go-types/types.ts'
import { objectInputsOf, twoKinds } from '../inputs/arguments.ts'
import { pastedInside } from '../inputs/pasted-inside.ts'
import { NO_REQUIREMENTS } from '../model.ts'
import { findOperation, type Operation, operationNames, operations } from '../operations.ts'
import { hasKind } from '../results/convert.ts'
import type { Args, StatusItem } from '../types.ts'

const caseFields = [
  'name',
  'description',
  'operation',
  'desiredObj',
  'observedObj',
  'statusItems',
  'inputReplicas',
  'output',
  'withoutFinding',
  'withoutRequirements',
] as const
export type CaseField = (typeof caseFields)[number]

/** A case of Karmada's third-party test format, ready to run. */
export interface ParsedCase {
  name: string
  description?: string
  operation: Operation
  args: Args
  expected: JsonObject
  withoutFinding?: string
}

/** The key that holds a field. Karmada ignores its case. */
export const keyOf = (value: Json, field: CaseField): string =>
  Object.keys(isObject(value) ? value : {}).find((key) => key.toLowerCase() === field.toLowerCase()) ?? field

const fieldOf = (value: Json, field: CaseField): Json | undefined =>
  getIn(value, [keyOf(value, field)]) ?? undefined

/** A mistyped `output` would leave a case that passes whatever the result. */
function unknownFields(document: SourceDocument, value: JsonObject): Diagnostic[] {
  const known = caseFields.map((field) => keyOf(value, field))
  return Object.keys(value)
    .filter((key) => !known.includes(key))
    .map((key) => {
      const intended = nearest(key, caseFields)
      const advice = intended ? ` Did you mean \`${intended}\`?` : ''
      const message = `A test case has no field ${key}, so it is ignored.${advice}`
      const range = document.rangeOf([key], 'key')
      const text = range.end.column - range.start.column > key.length ? `"${intended}"` : intended
      const fix = text && intended && { fix: { title: `Rename to ${intended}`, edits: [{ range, text }] } }
      return { id: 'unknown-field', severity: 'warning', message, range, ...fix }
    })
}

/** Such a case fails whatever the script does, so the fault is the file's. */
function unknownResults(document: SourceDocument, { operation, expected }: ParsedCase): Diagnostic[] {
  const results: readonly string[] = operations[operation].results
  return Object.keys(expected)
    .filter((key) => !results.includes(key))
    .map((key) => ({
      id: 'invalid-case',
      severity: 'warning',
      message: `${operation} has no result named ${key}, only ${results.join(' and ')}, so this case can never pass.`,
      range: document.rangeOf([keyOf(document.value, 'output'), key], 'key'),
    }))
}

export function parseCase(document: SourceDocument): { parsed?: ParsedCase; diagnostics: Diagnostic[] } {
  const { value } = document
  const diagnostics: Diagnostic[] = []
  const refuse = (field: CaseField, message: string): undefined => {
    const range = document.rangeOf([keyOf(value, field)], 'key')
    diagnostics.push({ id: 'invalid-case', severity: 'error', message, range })
  }
  const read = <T extends Json>(
    field: CaseField,
    wanted: string,
    fits: (found: Json) => found is T,
  ): T | undefined => {
    const found = fieldOf(value, field)
    return found === undefined || fits(found) ? found : refuse(field, `${field} must be ${wanted}.`)
  }
  const isText = (found: Json): found is string => typeof found === 'string'
  const isWhole = (found: Json): found is number => Number.isInteger(found)
  const isManifest = (found: Json): found is JsonObject => isObject(found) && hasKind(found)

  const operation = findOperation(read('operation', 'a string', isText) ?? '')
  if (!operation || !isObject(value)) {
    refuse('operation', `A test case needs an operation, one of: ${operationNames.join(', ')}.`)
    return { diagnostics: diagnostics.slice(-1) }
  }
  const pasted = pastedInside(value, 'operation', (map) => 'desiredObj' in map || 'observedObj' in map)
  if (pasted) {
    const message =
      'Another test case starts here, but it is indented and so is read as part of the one above.'
    return {
      diagnostics: [
        { id: 'documents-joined', severity: 'error', message, range: document.rangeOf(pasted, 'key') },
      ],
    }
  }
  const statusItems = read('statusItems', 'a list', Array.isArray)
  const items = statusItems && decode(statusItems, `[]${statusItemType}`)
  if (items && 'error' in items) refuse('statusItems', `statusItems${formatPath(items.path)}: ${items.error}`)
  const parsed: ParsedCase = {
    name: read('name', 'a string', isText) ?? '',
    description: read('description', 'a string', isText),
    operation,
    args: {
      desired: read('desiredObj', 'an object with a kind', isManifest),
      observed: read('observedObj', 'an object with a kind', isManifest),
      items: items && 'value' in items ? (items.value as StatusItem[]) : undefined,
      replicas: read('inputReplicas', 'a whole number', isWhole) ?? 0,
    },
    expected: read('output', 'a map from result names to values', isObject) ?? {},
    withoutFinding: read('withoutFinding', 'the id of a finding', isText),
  }
  if (parsed.expected.requires === NO_REQUIREMENTS)
    refuse('output', 'In a file, expect no requirements with `withoutRequirements: true` beside `output`.')
  if (read('withoutRequirements', 'true or false', (found) => typeof found === 'boolean'))
    parsed.expected = { ...parsed.expected, requires: NO_REQUIREMENTS }
  const given = [parsed.args.desired, parsed.args.observed].filter(Boolean).length
  const taken = objectInputsOf(operation).length
  if (diagnostics.length === 0 && given !== taken) {
    refuse(
      'desiredObj',
      `${operation} takes ${taken === 1 ? 'exactly one of' : 'both'} desiredObj and observedObj.`,
    )
  }
  if (diagnostics.length > 0) return { diagnostics }
  const differing = twoKinds(parsed.args)
  if (differing) {
    const range = document.rangeOf([keyOf(value, 'observedObj'), 'kind'])
    diagnostics.push({ id: 'target-mismatch', severity: 'warning', message: differing, range })
  }
  return {
    parsed,
    diagnostics: [...diagnostics, ...unknownFields(document, value), ...unknownResults(document, parsed)],
  }
}
