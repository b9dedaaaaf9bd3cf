import { CST, isCollection, isMap, isScalar, Lexer, type ParsedNode } from 'yaml'
import type { Span } from './problem.ts'

export const columnOf = (text: string, offset: number): number =>
  offset === 0 ? 0 : offset - text.lastIndexOf('\n', offset - 1) - 1

export function lineEnd(text: string, offset: number): number {
  const end = text.indexOf('\n', offset)
  return end < 0 ? text.length : end
}

export const lineAround = (text: string, offset: number): Span => ({
  start: offset - columnOf(text, offset),
  end: lineEnd(text, offset),
})

/** Where a node's own text ends. The parser counts the line breaks and comments after a block as part of it. */
export function contentEnd(text: string, node: ParsedNode): number {
  if (isCollection(node) && !node.flow) {
    const last = isMap(node) ? (node.items.at(-1)?.value ?? node.items.at(-1)?.key) : node.items.at(-1)
    if (last) return contentEnd(text, last)
  }
  const [start] = node.range
  let end = Math.min(node.range[1], text.length)
  // Blank lines are part of a `|+` block.
  if (isScalar(node) && /^[|>]\d?\+/.test(text.slice(start, start + 3)))
    return text[end - 1] === '\n' ? end - 1 : end
  while (end > start && text[end - 1] === '\n') end--
  return end
}

export function commentsIn(yaml: string): string[] {
  const tokens = [...new Lexer().lex(yaml)]
  return tokens.filter((token, i) => token.startsWith('#') && tokens[i - 1] !== CST.SCALAR)
}

/**
 * Widens a block value to the comments that belong to it: beside its last line, indented below it, and,
 * for a list entry, above its dash. The last entry of a list also takes those that follow the list.
 */
export function withComments(text: string, { start, end }: Span): Span & { above: string[] } {
  const column = columnOf(text, start)
  const dash = text.slice(start - column, start).search(/- +$/)
  const above: string[] = []
  for (let at = start - column; dash >= 0 && at > 0; ) {
    const line = text.slice(lineAround(text, at - 1).start, at)
    if (!/^ *#/.test(line) || line.indexOf('#') >= column) break
    above.unshift(line.trimStart())
    at -= line.length
  }
  const following = (least: number, next: string): number | undefined => {
    const pattern = new RegExp(`[ \\t]*(?:#.*)?(?:\\s*\\n {${least},}#.*)*${next}`, 'y')
    pattern.lastIndex = end
    return pattern.test(text) ? pattern.lastIndex : undefined
  }
  const ofLast = dash < 0 ? undefined : following(0, `(?=\\s*(?:$|\\n {0,${dash}}[^\\s#-]))`)
  return { start, end: ofLast ?? following(column, '') ?? end, above }
}
