import type { TextEdit } from './edits.ts'
import type { FindingId } from './finding-ids.ts'
import type { Range } from './positions.ts'

export interface TextFile {
  path: string
  text: string
}

export type Severity = 'error' | 'warning' | 'info'

export interface Fix {
  title: string
  edits: TextEdit[]
}

/** The one shape of every problem. `range` and `fix` refer to the text that was examined. */
export interface Diagnostic {
  id: FindingId
  severity: Severity
  message: string
  range?: Range
  fix?: Fix
  /** Edits that depend on what the user meant. The page offers them, and `--fix` takes none. */
  choices?: Fix[]
}

export const isError = (diagnostic: Diagnostic): boolean => diagnostic.severity === 'error'

export function describeDiagnostic({ range, message }: Diagnostic): string {
  return range ? `line ${range.start.line}, column ${range.start.column}: ${message}` : message
}

/** Something that a verdict does not cover, and why. It is never shown as fine. */
export interface Unchecked {
  id: string
  message: string
}
