import type { Severity } from '../../text/diagnostic.ts'
import type { FindingId } from '../../text/finding-ids.ts'
import { MAX_DEPTH } from '../limits.ts'

/** Offsets into the file. `end` is just after the last character. */
export interface Span {
  start: number
  end: number
}

/** A diagnostic whose place is still a pair of offsets. */
export interface SpanDiagnostic extends Span {
  id: FindingId
  severity: Severity
  message: string
  fix?: { title: string; edits: (Span & { text: string })[] }
}

/** Ends the reading of a file. It never leaves `readDocuments`. */
export class YamlError extends Error {
  readonly problem: SpanDiagnostic

  constructor(
    message: string,
    { start, end }: Span,
    id: FindingId = 'yaml-syntax',
    fix?: SpanDiagnostic['fix'],
  ) {
    super(message)
    this.problem = { id, severity: 'error', message, start, end, fix }
  }
}

export const tooDeep = (span: Span): YamlError =>
  new YamlError(`The nesting is too deep: the limit is ${MAX_DEPTH} levels.`, span, 'input-limit')
