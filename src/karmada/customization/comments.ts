import { CST, Lexer } from 'yaml'
import { readDocuments } from '../../kube/documents.ts'
import { getIn, isObject, type Json, type Path } from '../../kube/json.ts'
import type { SourceDocument } from '../../kube/source-document.ts'

interface Comment {
  line: number
  text: string
  /** Whether it follows something else on its line. */
  trails: boolean
}

function findComments(yaml: string): Comment[] {
  const comments: Comment[] = []
  let line = 1
  let trails = false
  let previous = ''
  for (const token of new Lexer().lex(yaml)) {
    const type = previous === CST.SCALAR ? 'scalar' : CST.tokenType(token)
    if (type === 'comment') comments.push({ line, text: token.trimEnd(), trails })
    if (type !== 'space' && type !== 'doc-mode') trails = !token.endsWith('\n')
    line += token.split('\n').length - 1
    previous = token
  }
  return comments
}

function* pathsIn(value: Json, parent: Path = []): Generator<Path> {
  const members = Array.isArray(value) ? value.entries() : isObject(value) ? Object.entries(value) : []
  for (const [step, member] of members) {
    yield [...parent, step]
    yield* pathsIn(member, [...parent, step])
  }
}

const lineOf = (document: SourceDocument, path: Path): number => document.rangeOf(path, 'key').start.line

/** The comments above a document's first field, without their `#`. */
export function headerComments(yaml: string): string[] {
  const lines = yaml.split(/\r?\n/).map((line) => line.trim())
  const end = lines.findIndex((line) => !/^(#|---$|$)/.test(line))
  return lines
    .slice(0, end < 0 ? undefined : end)
    .flatMap((line) => (line.startsWith('#') ? line.slice(1) : []))
}

/**
 * Copies each comment of `source` to the same field of `fresh`, block YAML without folded lines.
 * A comment goes with the field on its line or else the next one, and is dropped if that field is gone.
 */
export function copyComments(source: string, fresh: string): string {
  const comments = findComments(source)
  const [from] = comments.length > 0 ? readDocuments(source).documents : []
  const [to] = from ? readDocuments(fresh).documents : []
  if (!from || !to) return fresh

  const fields = [...pathsIn(from.value)]
    .map((path) => ({ path, line: lineOf(from, path) }))
    .sort((a, b) => a.line - b.line)
  const lines = fresh.split('\n').map((text) => ({ text, above: [] as string[], beside: [] as string[] }))
  let next = 0
  for (const comment of comments) {
    while ((fields[next]?.line ?? Infinity) < comment.line) next++
    const field = fields[next]
    if (!field) lines.at(-1)?.above.push(comment.text)
    else if (next === 0 && !comment.trails) lines[0]?.above.push(comment.text)
    else if (getIn(to.value, field.path) !== undefined) {
      const place = lines[lineOf(to, field.path) - 1]
      place?.[field.line === comment.line ? 'beside' : 'above'].push(comment.text)
    }
  }
  return lines
    .flatMap(({ text, above, beside }) => {
      const indentation = ' '.repeat(text.length - text.trimStart().length)
      return [...above.map((comment) => indentation + comment), [text, ...beside].join(' ')]
    })
    .join('\n')
}
