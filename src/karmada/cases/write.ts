import { readDocuments } from '../../kube/documents.ts'
import { getIn, isSameJson, type Json } from '../../kube/json.ts'
import type { SourceDocument } from '../../kube/source-document.ts'
import { toYaml } from '../../kube/to-yaml.ts'
import { describeDiagnostic, isError } from '../../text/diagnostic.ts'
import { applyEdits } from '../../text/edits.ts'
import { objectInputsOf } from '../inputs/arguments.ts'
import { readObject } from '../inputs/object.ts'
import { readStatusItems } from '../inputs/status-items.ts'
import type { TestCase } from '../model.ts'
import { inputsOf } from '../operations.ts'
import { caseSamples } from './case-samples.ts'
import { type CaseField, keyOf } from './parse.ts'
import { readCase } from './read.ts'
import { asFiled } from './requirements.ts'

/** A field of a case, with the YAML that it was typed as. */
interface Field {
  value: Json | undefined
  typed?: string
}

/** A part that cannot be read is written as a string: the case then fails to load, and the text survives. */
const part = (typed: string, read: (text: string) => Json | undefined): Field => ({
  typed,
  value: typed.trim() ? (read(typed) ?? typed) : undefined,
})

const objectIn = (text: string): Json | undefined => readObject(text, { checkMetadata: false }).object

function outputIn(text: string): Json | undefined {
  const { documents, diagnostics } = readDocuments(text)
  return diagnostics.some(isError) || documents.length > 1 ? undefined : (documents[0]?.value ?? {})
}

function fieldsOf(testCase: TestCase): Record<CaseField, Field> {
  const { name, description, operation, samples, expected, withoutFinding } = testCase
  const { desired, observed, status, replicas } = caseSamples(operation, samples)
  const { output, withoutRequirements } = asFiled(expected)
  return {
    name: { value: name },
    description: { value: description },
    operation: { value: operation },
    withoutFinding: { value: withoutFinding },
    desiredObj: part(desired, objectIn),
    observedObj: part(observed, objectIn),
    statusItems: part(status, (text) => readStatusItems(text).items),
    inputReplicas: { value: inputsOf(operation).includes('replicas') ? replicas : undefined },
    output: part(output, outputIn),
    withoutRequirements: { value: withoutRequirements },
  }
}

const documentIn = (text: string): SourceDocument | undefined => readDocuments(text).documents[0]

/** The typed text goes in as it is, comments and all, where that gives the right value. */
function withField(text: string, key: string, { value, typed }: Field): string {
  const withValue = applyEdits(text, documentIn(text)?.editsFor([{ path: [key], value }], 'split') ?? [])
  const document = documentIn(withValue)
  const edit = typed?.includes('#') && document?.editToText([key], typed)
  const spliced = edit ? applyEdits(withValue, [edit]) : withValue
  return isSameJson(documentIn(spliced)?.value, document?.value) ? spliced : withValue
}

/** A case that came from a file keeps its text, but for the fields that were changed. */
export function writeCase(testCase: TestCase): string {
  const fields = Object.entries(fieldsOf(testCase)) as [CaseField, Field][]
  const document = documentIn(testCase.source?.text ?? '')
  const earlier = document && readCase(document).testCase
  if (!earlier || !testCase.source) {
    const plain = toYaml(Object.fromEntries(fields.map(([key, { value }]) => [key, value])))
    return fields.reduce(
      (text, [key, field]) => (field.typed?.includes('#') ? withField(text, key, field) : text),
      plain,
    )
  }
  const before = fieldsOf(earlier)
  // An operation on one object takes it under either name.
  const names: CaseField[] =
    objectInputsOf(earlier.operation).length === 1 ? ['desiredObj', 'observedObj'] : []
  const objectName = names.find((name) => getIn(document.value, [keyOf(document.value, name)]))
  return fields.reduce((text, [name, field]) => {
    if (field.typed === before[name].typed && isSameJson(field.value, before[name].value)) return text
    return withField(text, keyOf(document.value, (names.includes(name) && objectName) || name), field)
  }, testCase.source.text)
}

/** Why a case must not be written to a file: it has no name, or could not be read from there. */
export function caseProblem(testCase: TestCase): string | undefined {
  const { name, operation, expected } = testCase
  if (!name.trim()) return `A case of ${operation} has no name. Give it one under Tests.`
  const document = documentIn(writeCase(testCase))
  const { testCase: read, diagnostics = [] } = document ? readCase(document) : {}
  if (read) return undefined
  const inExpected = readDocuments(expected).diagnostics.find(isError)
  return inExpected
    ? `The expected value of the case “${name}” cannot be read: ${describeDiagnostic(inExpected)}`
    : `The case “${name}” cannot be read: ${diagnostics[0]?.message ?? 'it is not valid YAML.'}`
}

/** Documents that were cut from one file join to that file again. */
export const joinCases = (documents: readonly string[]): string =>
  documents.reduce((file, next) => {
    if (file === '') return next
    if (/\}\s*$/.test(file) && next.startsWith('{')) return file + next
    const lineBreak = file.includes('\r\n') ? '\r\n' : '\n'
    const separated = /^(?:---|\.\.\.)/.test(next) ? next : `---\n${next}`.replace(/\r?\n/g, lineBreak)
    return file + (file.endsWith('\n') ? '' : lineBreak) + separated
  }, '')

/** One file of Karmada's third-party test format. */
export const writeCases = (cases: readonly TestCase[]): string => joinCases(cases.map(writeCase))
