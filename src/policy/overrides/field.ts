import { parseJSONPointer } from 'immutable-json-patch'
import { goJson } from '../../crd/go-json.ts'
import { readDocuments } from '../../kube/documents.ts'
import { getIn, isObject, type Json, type JsonObject, type Path, withIn } from '../../kube/json.ts'
import { toKubectlYaml } from '../../kube/kubectl-yaml.ts'
import { isError } from '../../text/diagnostic.ts'
import { unicodeEscape } from '../../text/words.ts'
import type { FieldOverrider, FieldPatch } from '../model.ts'
import { applyPatch, OverrideFailure } from './json-patch.ts'

const JSON_TOKEN = /("(?:[^"\\]|\\.)*")(\s*:)?|[^\s"[\]{},:]+/g

/** Karmada keeps the order of keys and the spelling of values. So keys get a prefix, and values become their text. */
const readVerbatim = (json: string): Json =>
  JSON.parse(
    json.replace(JSON_TOKEN, (token, _, colon) => (colon ? `".${token.slice(1)}` : JSON.stringify(token))),
  )

function writeVerbatim(value: Json): string {
  if (Array.isArray(value)) return `[${value.map(writeVerbatim)}]`
  if (!isObject(value)) return String(value).replace(/[<>&\u2028\u2029]/g, unicodeEscape)
  return `{${Object.entries(value).map(([key, inner]) => `${goJson(key.slice(1))}:${writeVerbatim(inner)}`)}}`
}

function patchJson(text: string, patches: FieldPatch[]): string {
  if (text === '') return text
  try {
    JSON.parse(text)
  } catch {
    throw new OverrideFailure('invalid state detected: the field does not hold JSON')
  }
  const patched = patches.reduce(
    (root, { operator, subPath, value }) =>
      applyPatch(root, { operator, path: subPath, value: readVerbatim(goJson(value)) }, (step) => `.${step}`),
    readVerbatim(text),
  )
  return writeVerbatim(patched)
}

/** The first document is printed again, sorted and without comments. */
function patchYaml(text: string, patches: FieldPatch[], warn: (loss: string) => void): string {
  const { documents, diagnostics } = readDocuments(text, { exactIntegers: true })
  const error = diagnostics.find(isError)
  if (error)
    throw new OverrideFailure(`yaml: line ${error.range?.start.line ?? 1} of the field cannot be read`)
  if (documents.length > 1) warn('Only the first YAML document in the field is kept.')
  const patched = patches.reduce(
    (root, { operator, subPath, value }) => applyPatch(root, { operator, path: subPath, value }),
    documents[0]?.value ?? null,
  )
  return toKubectlYaml(patched)
}

/** Patches the JSON or YAML that a text field holds. */
export function overrideField(
  object: JsonObject,
  overrider: FieldOverrider,
  warn: (loss: string) => void,
): JsonObject {
  const { fieldPath, json = [], yaml = [] } = overrider
  if (!/^(\/|$)/.test(fieldPath)) throw new OverrideFailure('JSON pointer must be empty or start with a "/"')
  const path: Path = []
  for (const step of parseJSONPointer(fieldPath))
    path.push(Array.isArray(getIn(object, path)) && /^\d+$/.test(step) ? Number(step) : step)
  const text = getIn(object, path)
  if (text === undefined) throw new OverrideFailure(`object has no key "${path.at(-1)}"`)
  if (typeof text !== 'string')
    throw new OverrideFailure(`Get object's value by overrider's path(${fieldPath}) is not string`)
  const patched = yaml.length > 0 ? patchYaml(text, yaml, warn) : json.length > 0 ? patchJson(text, json) : ''
  return withIn(object, path, patched) as JsonObject
}
