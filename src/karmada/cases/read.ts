import { getIn, type Json } from '../../kube/json.ts'
import type { SourceDocument } from '../../kube/source-document.ts'
import type { Diagnostic } from '../../text/diagnostic.ts'
import { NO_REQUIREMENTS, type TestCase } from '../model.ts'
import { caseSamples } from './case-samples.ts'
import { type CaseField, keyOf, parseCase } from './parse.ts'
import { expectingNone } from './requirements.ts'

export const isTestCase = (value: Json): boolean =>
  getIn(value, [keyOf(value, 'operation')]) !== undefined && getIn(value, ['kind']) === undefined

/** A case with its parts as text, as the playground keeps them. */
export function readCase(document: SourceDocument): { testCase?: TestCase; diagnostics: Diagnostic[] } {
  const { parsed, diagnostics } = parseCase(document)
  if (!parsed) return { diagnostics }
  const textOf = (field: CaseField): string => document.child([keyOf(document.value, field)])?.text ?? ''
  const { name, description, operation, args, withoutFinding } = parsed
  const samples = caseSamples(operation, {
    desired: args.desired ? textOf('desiredObj') : '',
    observed: args.observed ? textOf('observedObj') : '',
    status: args.items ? textOf('statusItems') : '',
    replicas: args.replicas ?? 0,
  })
  const isNone = parsed.expected.requires === NO_REQUIREMENTS
  const expected = isNone ? expectingNone(textOf('output')) : textOf('output')
  const testCase: TestCase = { name, operation, samples, expected }
  if (description) testCase.description = description
  if (withoutFinding) testCase.withoutFinding = withoutFinding
  return { testCase, diagnostics }
}

/** The same, for a case that is to be written back to `file`. */
export function readFiledCase(document: SourceDocument, file: string): ReturnType<typeof readCase> {
  const { testCase, diagnostics } = readCase(document)
  return { testCase: testCase && { ...testCase, source: { file, text: document.asSaved } }, diagnostics }
}
