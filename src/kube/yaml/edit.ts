import { isCollection, isMap, isScalar, type ParsedNode } from 'yaml'
import type { Json, Path } from '../json.ts'
import { toYaml } from '../to-yaml.ts'
import type { Located } from './locate.ts'
import type { Span } from './problem.ts'

/** Where a node's own text ends. The parser counts the line breaks and comments after a block as part of it. */
export function contentEnd(text: string, node: ParsedNode): number {
  if (isCollection(node) && !node.flow) {
    const last = isMap(node) ? (node.items.at(-1)?.value ?? node.items.at(-1)?.key) : node.items.at(-1)
    if (last) return contentEnd(text, last)
  }
  let end = Math.min(node.range[1], text.length)
  while (end > node.range[0] && text[end - 1] === '\n') end--
  return end
}

export const columnOf = (text: string, offset: number): number =>
  offset === 0 ? 0 : offset - text.lastIndexOf('\n', offset - 1) - 1

const nest = (path: Path, value: Json): Json =>
  path.reduceRight<Json>((inner, step) => (typeof step === 'number' ? [inner] : { [step]: inner }), value)

/** Sets a path by changing as little text as possible. What goes on an existing line is JSON, which fits anywhere. */
export function editAt(text: string, { key, node, missing }: Located, value: Json): Span & { text: string } {
  const added = nest(missing, value)
  const json = JSON.stringify(added)
  const insert = (at: number, inserted: string): Span & { text: string } => ({
    start: at,
    end: at,
    text: inserted,
  })
  if (!node) return insert(key?.range[1] ?? text.length, `: ${json}`)

  const [start] = node.range
  const end = contentEnd(text, node)
  if (missing.length === 0 || !isCollection(node) || node.items.length === 0) {
    if (isScalar(node) && start === end) {
      return insert(start, `${text[start - 1] === ' ' ? '' : ' '}${json}${text[start] === '#' ? ' ' : ''}`)
    }
    const isBlock = key && isCollection(node) && !node.flow
    return isBlock ? { start: key.range[1], end, text: `: ${json}` } : { start, end, text: json }
  }
  if (node.flow) {
    const last = isMap(node) ? (node.items.at(-1)?.value ?? node.items.at(-1)?.key) : node.items.at(-1)
    return insert(last?.range[1] ?? end - 1, `, ${json.slice(1, -1)}`)
  }
  const lineEnd = text.indexOf('\n', end)
  const lines = `\n${toYaml(added).slice(0, -1)}`
  return insert(
    lineEnd < 0 ? text.length : lineEnd,
    lines.replaceAll('\n', `\n${' '.repeat(columnOf(text, start))}`),
  )
}
