export type Severity = 'error' | 'warning' | 'info'

/** Lines and columns start at 1. Columns count UTF-16 units, as editors do. */
export interface Position {
  line: number
  column: number
}

/** `end` is the position just after the last character. */
export interface Range {
  start: Position
  end: Position
}

export interface TextEdit {
  range: Range
  text: string
}

export interface Fix {
  title: string
  edits: TextEdit[]
}

/** The one shape of every problem. `range` and `fix` refer to the text that was examined. */
export interface Diagnostic {
  id: string
  severity: Severity
  message: string
  range?: Range
  fix?: Fix
}

export const isError = (diagnostic: Diagnostic): boolean => diagnostic.severity === 'error'
