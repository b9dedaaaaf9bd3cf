import type { Node } from '../lua/syntax/nodes.ts'
import { parse } from '../lua/syntax/parse.ts'
import { type Token, tokenize } from '../lua/syntax/tokens.ts'
import { offsetsOf, walk } from '../lua/syntax/tree.ts'
import { append } from '../text/collections.ts'
import type { Diagnostic, Fix } from '../text/diagnostic.ts'
import { applyEdits, type TextEdit } from '../text/edits.ts'
import { LineIndex } from '../text/positions.ts'

const MARKER = 'rulepad:ignore'
const DIRECTIVE = /rulepad:ignore\s+([\w-]+(?:\s*,\s*[\w-]+)*)/

/**
 * Cuts a script into what stays together when it is formatted: a simple statement, or the head or
 * the foot of a block. Of a script that does not parse, only lines are known.
 */
function statementsOf(script: string, tokens: Token[]): Token[][] {
  const chunk = parse(script).script?.chunk
  const starts = new Set<number>()
  if (chunk) {
    walk(chunk, (node) => {
      const parts: Node[] = 'body' in node ? node.body : 'clauses' in node ? node.clauses : []
      for (const part of parts) starts.add(offsetsOf(part)[0])
    })
  }
  const statements: Token[][] = []
  tokens.forEach((token, index) => {
    const begins = chunk
      ? starts.has(token.start) || /^(?:end|until)$/.test(token.text)
      : token.line !== tokens[index - 1]?.line
    if (begins || index === 0) statements.push([])
    statements.at(-1)?.push(token)
  })
  return statements
}

/** The edit that silences one finding: a comment above its statement. */
export function silence(script: string, finding: Diagnostic): Fix {
  const lines = new LineIndex(script)
  const offset = lines.offsetAt(finding.range?.start ?? { line: 1, column: 1 })
  const statement = statementsOf(script, tokenize(script).tokens).find((tokens) =>
    tokens.some(({ end }) => end > offset),
  )
  const edit = commentAt(script, lines, Math.min(statement?.[0]?.start ?? offset, offset), finding.id)
  return { title: `Silence ${finding.id} on this line`, edits: [edit] }
}

function commentAt(script: string, lines: LineIndex, at: number, ids: string): TextEdit {
  const before = script.slice(lines.offsetAt({ line: lines.positionAt(at).line, column: 1 }), at)
  const code = before.trimEnd()
  const indent = /^[ \t]*/.exec(before || script.slice(at))?.[0]
  const comment = `${indent}-- ${MARKER} ${ids}\n`
  const start = at - before.length + code.length
  return code
    ? { range: lines.rangeAt(start, at), text: `\n${comment}${indent}` }
    : { range: lines.rangeAt(start, start), text: comment }
}

/** A comment covers the statements on its line or, if it stands alone, those on the next line of code. */
function directivesIn(
  script: string,
): { ids: string[]; line: number; codeLine: number; covered: Token[][] }[] {
  if (!script.includes(MARKER)) return []
  const { tokens, comments } = tokenize(script)
  const statements = statementsOf(script, tokens)
  return comments.flatMap(({ text, line }) => {
    const ids = DIRECTIVE.exec(text)?.[1]?.split(/\s*,\s*/)
    if (!ids) return []
    const codeLine = tokens.find((token) => token.line >= line)?.line ?? Number.POSITIVE_INFINITY
    return {
      ids,
      line,
      codeLine,
      covered: statements.filter((each) => each.some((token) => token.line === codeLine)),
    }
  })
}

export function silencesIn(script: string): (id: string, line: number) => boolean {
  const silences = directivesIn(script).map(({ ids, line, codeLine, covered }) => ({
    ids,
    from: Math.min(line, covered[0]?.[0]?.line ?? line),
    to: covered.at(-1)?.at(-1)?.line ?? codeLine,
  }))
  return (id, line) => silences.some(({ ids, from, to }) => ids.includes(id) && from <= line && line <= to)
}

/** Formatting gives each statement a line, so a comment that covers several is first repeated above each. */
export function withSilencesRepeated(script: string): string {
  const lines = new LineIndex(script)
  const wanted = new Map<number, string[]>()
  for (const { ids, line, codeLine, covered } of directivesIn(script)) {
    for (const [first] of line < codeLine ? covered.slice(1) : covered.slice(0, -1)) {
      if (first && first.text !== 'end') append(wanted, first.start, ids.join(', '))
    }
  }
  return applyEdits(
    script,
    [...wanted].map(([at, ids]) => commentAt(script, lines, at, ids.join(', '))),
  )
}
