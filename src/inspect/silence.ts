import { tokenize } from '../lua/syntax/tokens.ts'
import type { Diagnostic, Fix } from '../text/diagnostic.ts'

const MARKER = 'rulepad:ignore'
const DIRECTIVE = /rulepad:ignore\s+([\w-]+(?:\s*,\s*[\w-]+)*)/

/** The edit that silences one finding: a comment above its line. */
export function silence(script: string, finding: Diagnostic): Fix {
  const line = finding.range?.start.line ?? 1
  const indent = /^[ \t]*/.exec(script.split('\n')[line - 1] ?? '')?.[0]
  const start = { line, column: 1 }
  return {
    title: `Silence ${finding.id} on this line`,
    edits: [{ range: { start, end: start }, text: `${indent}-- ${MARKER} ${finding.id}\n` }],
  }
}

/** A comment after code silences its own line. One that stands alone silences the next line of code too. */
export function silencesIn(script: string): (id: string, line: number) => boolean {
  if (!script.includes(MARKER)) return () => false
  const { tokens, comments } = tokenize(script)
  const codeLines = [...new Set(tokens.map((token) => token.line))]
  const silences = comments.map(({ text, line }) => ({
    ids: DIRECTIVE.exec(text)?.[1]?.split(/\s*,\s*/) ?? [],
    from: line,
    to: codeLines.find((codeLine) => codeLine >= line) ?? Number.POSITIVE_INFINITY,
  }))
  return (id, line) => silences.some(({ ids, from, to }) => ids.includes(id) && from <= line && line <= to)
}
