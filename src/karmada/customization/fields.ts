import { formatPath, isObject, type Json, type JsonObject, type Path } from '../../kube/json.ts'
import type { SourceDocument } from '../../kube/source-document.ts'
import type { Diagnostic } from '../../text/diagnostic.ts'
import { nearest } from '../../text/nearest.ts'
import { findOperation, operationNames, operations } from '../operations.ts'

type Shape = 'text' | 'texts by key' | 'anything' | { [field: string]: Shape }

const each = (fields: string[], shape: Shape): Record<string, Shape> =>
  Object.fromEntries(fields.map((field) => [field, shape]))

const operationFields = operationNames.map((operation) => operations[operation].field)

const customizationShape: Shape = {
  apiVersion: 'text',
  kind: 'text',
  metadata: {
    ...each(['name', 'generateName', 'namespace', 'uid', 'resourceVersion', 'selfLink'], 'text'),
    ...each(['labels', 'annotations'], 'texts by key'),
    ...each(
      ['generation', 'creationTimestamp', 'deletionTimestamp', 'deletionGracePeriodSeconds'],
      'anything',
    ),
    ...each(['finalizers', 'ownerReferences', 'managedFields'], 'anything'),
  },
  spec: {
    target: { apiVersion: 'text', kind: 'text' },
    customizations: each(operationFields, { luaScript: 'text' }),
  },
}

const MAX_PER_SEVERITY = 20

/** Values that Karmada cannot decode are errors. Fields that it would silently drop are warnings. */
export function checkFields(document: SourceDocument): Diagnostic[] {
  const errors: Diagnostic[] = []
  const warnings: Diagnostic[] = []
  const visit = (value: Json, shape: Shape, path: Path): void => {
    if (value === null || shape === 'anything') return
    if (shape === 'text' && typeof value === 'string') return
    if (shape === 'text' || !isObject(value)) {
      if (errors.length < MAX_PER_SEVERITY) errors.push(wrongType(document, value, shape, path))
      return
    }
    for (const [key, member] of Object.entries(value)) {
      if (shape === 'texts by key') visit(member, 'text', [...path, key])
      else if (Object.hasOwn(shape, key)) visit(member, shape[key] as Shape, [...path, key])
      else if (warnings.length < MAX_PER_SEVERITY) {
        warnings.push(unknownField(document, value, Object.keys(shape), path, key))
      }
    }
  }
  visit(document.value, customizationShape, [])
  return [...errors, ...warnings]
}

function wrongType(document: SourceDocument, value: Json, shape: Shape, path: Path): Diagnostic {
  const found = Array.isArray(value) ? 'list' : isObject(value) ? 'map' : typeof value
  let message = `${formatPath(path)} must be a ${shape === 'text' ? 'string' : 'map'}, not a ${found}.`
  if (shape === 'text' && typeof value !== 'object') message += ' Put it in quotes.'
  if (typeof shape === 'object' && 'luaScript' in shape) message += ' The script goes under `luaScript: |`.'
  return { id: 'field-type', severity: 'error', message, range: document.rangeOf(path) }
}

/** People also write an operation's name, or its Lua function's, where its field belongs. */
function intendedField(key: string, known: string[]): string | undefined {
  if (known.length === 1 && /lua|script/i.test(key)) return known[0]
  const operation = findOperation(key) ?? operationNames.find((name) => operations[name].luaFunction === key)
  const field = operation && operations[operation].field
  return field && known.includes(field) ? field : nearest(key, known)
}

function properPlace(key: string): string | undefined {
  if (key === 'target' || key === 'customizations') return 'spec'
  if (key === 'luaScript') return 'the field of its operation'
  return operationFields.some((field) => field === key) ? 'spec.customizations' : undefined
}

function unknownField(
  document: SourceDocument,
  parent: JsonObject,
  known: string[],
  path: Path,
  key: string,
): Diagnostic {
  const range = document.rangeOf([...path, key], 'key')
  const diagnostic: Diagnostic = {
    id: 'unknown-field',
    severity: 'warning',
    message: `Karmada has no field ${formatPath([...path, key])} and ignores it.`,
    range,
  }
  const place = properPlace(key)
  const intended = place ? undefined : intendedField(key, known)
  if (place) diagnostic.message += ` It belongs directly under ${place}: check its indentation.`
  if (intended) diagnostic.message += ` Did you mean \`${intended}\`?`
  if (intended && !Object.hasOwn(parent, intended)) {
    const isQuoted = range.end.column - range.start.column > key.length
    diagnostic.fix = {
      title: `Rename to ${intended}`,
      edits: [{ range, text: isQuoted ? `"${intended}"` : intended }],
    }
  }
  return diagnostic
}
