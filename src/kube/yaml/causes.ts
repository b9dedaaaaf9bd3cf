import type { ErrorCode, YAMLError } from 'yaml'
import { lineAround } from './extent.ts'
import { type Span, type SpanDiagnostic, YamlError } from './problem.ts'
import { joinedDocuments, seamsIn } from './seams.ts'
import { unquotedBang } from './tags.ts'
import { FALSE_SPACE, falseSpaceMessage } from './typography.ts'

const MISALIGNED = 'The indentation of this line matches none of the keys or list entries above it.'
const NO_COLON =
  'This line is neither "key: value" nor part of the text above it. Check its indentation, and that a colon and a space follow the key.'
const STRAY_COLON =
  'A ": " here starts a map where none can be. Put the value in quotes, or check the indentation of this line and the next.'

const plainWords: Partial<Record<ErrorCode, string>> = {
  BAD_DQ_ESCAPE: 'This backslash starts no valid escape. Double it, or use single quotes.',
  BLOCK_AS_IMPLICIT_KEY: STRAY_COLON,
  BLOCK_IN_FLOW: 'A comma or a closing bracket is missing after this value.',
  MULTILINE_IMPLICIT_KEY: NO_COLON,
  TAB_AS_INDENT: 'This line is indented with a tab. YAML allows only spaces there.',
}

const rewordings: [RegExp, string][] = [
  [/^Implicit map keys need/, NO_COLON],
  [/^All \w+ items must start|^Sequence item without|^Unexpected scalar|^A block sequence/, MISALIGNED],
  [/^Flow map.* end with/, 'A "{" above is never closed, or a comma is missing.'],
  [/^Flow sequence.* end with/, 'A "[" above is never closed, or a comma is missing.'],
  [/^Missing , /, 'A comma is missing before this.'],
  [
    /^Unexpected block-seq-ind/,
    'A list cannot start on the line of its key. Move it down, or put the value in quotes.',
  ],
  [/^Plain value cannot start with .* (\S+)$/, 'A value that starts with $1 must be in quotes.'],
]

function unclosedQuote(text: string, { start, end }: Span, quote: string): YamlError {
  const escapes = quote === '"' ? /\\./g : /''/g
  const opening = start + Math.max(0, text.slice(start, end).replace(escapes, '  ').lastIndexOf(quote))
  return new YamlError('The quote that opens here is never closed.', { start: opening, end: opening + 1 })
}

export function syntaxRefusal(text: string, piece: Span, { code, message, pos }: YAMLError): YamlError {
  if (message.startsWith('Missing closing'))
    return unclosedQuote(text, piece, message.includes('"') ? '"' : "'")
  const start = Math.min(pos[0], piece.end)
  const line = lineAround(text, start)
  // An open quote runs on to the next one, and the parser stumbles only there.
  const [, quote] = /^[^"']*[:-] (["'])$/.exec(text.slice(line.start, start)) ?? []
  if (quote && line.start > piece.start)
    return unclosedQuote(text, { start: piece.start, end: line.start }, quote)
  const span = { start, end: Math.max(start, Math.min(Math.max(pos[1], start + 1), line.end)) }
  for (const [pattern, wording] of rewordings) {
    const match = pattern.exec(message)
    if (!match) continue
    const followsValue = wording === MISALIGNED && /[^\s-]/.test(text.slice(line.start, start))
    const cause = followsValue
      ? 'Text follows the closing quote or bracket. Put the whole value in quotes.'
      : wording
    return new YamlError(
      cause.replace('$1', () => match[1] ?? ''),
      span,
    )
  }
  return new YamlError(plainWords[code] ?? `${message}.`, span)
}

interface Cause {
  pattern: RegExp
  /** Whether the pattern explains a failure anywhere in the document, or only one on the lines next to it. */
  reach: 'document' | 'nearby'
  message: string | ((found: string) => string)
  id?: SpanDiagnostic['id']
  fix?: { title: string; replace: (found: string) => string }
}

const TEMPLATE =
  'This is an unrendered Helm template: {{ … }} is not YAML. Render it with "helm template" and use the output.'
const remove = (title: string): Cause['fix'] => ({ title, replace: () => '' })

/** What people paste along with YAML, or in place of it. The parser's own complaint about these misleads. */
const causes: Cause[] = [
  {
    pattern: /^(?:```|~~~).*\n?/gm,
    reach: 'document',
    message: 'This is a Markdown code fence, not YAML. Remove it.',
    fix: remove('Remove the fences'),
  },
  {
    pattern:
      /^(?:(?:\S{0,80}[$%>❯] |PS .{0,200}> )(?:kubectl|karmadactl|oc|k|helm|cat)|kubectl|cat) .*\n?|^EOF$/gm,
    reach: 'document',
    message: 'This line belongs to a shell command, not to the YAML. Remove it.',
    fix: remove('Remove the command'),
  },
  {
    pattern: /^(?:<{7}|={7}|>{7})(?: .*)?$/gm,
    reach: 'document',
    message: 'This is an unresolved merge conflict.',
  },
  {
    pattern: /(?<=[:-] )\{\{[A-Z_]+\}\}(?=\s*(?:[#,}\]]|$))/gm,
    reach: 'nearby',
    message: 'YAML reads braces as a map. Put the placeholder in quotes.',
    fix: { title: 'Put it in quotes', replace: (found) => `"${found}"` },
  },
  {
    pattern:
      /\{\{-? *(?:[.$]\w|\/\*|(?:if|range|with|end|include|template|define|toYaml|tpl) ).{0,200}?\}\}/g,
    reach: 'nearby',
    id: 'helm-template',
    message: TEMPLATE,
  },
  {
    pattern: /(?<=[:-] )\{\{.{0,200}?\}\}|^ *\{\{[- ].*|^\{\{.*/gm,
    reach: 'nearby',
    id: 'helm-template',
    message: TEMPLATE,
  },
  {
    pattern: new RegExp(`${FALSE_SPACE.source}(?<=(?:^ *-?|:).)[ ${FALSE_SPACE.source.slice(1)}*`, 'gm'),
    reach: 'nearby',
    message: falseSpaceMessage,
    fix: {
      title: 'Use ordinary spaces',
      replace: (found) => ' '.repeat(found.replace(/[\u200b\u2060\ufeff]/g, '').length),
    },
  },
  {
    pattern: /[“”„]/g,
    reach: 'nearby',
    message: 'Curly quotes are not quotes in YAML or JSON. Use straight ones (").',
    fix: { title: 'Use straight quotes', replace: () => '"' },
  },
  {
    pattern: /\/(?<=^ *\/)[/*].*/gm,
    reach: 'nearby',
    message: 'Neither JSON nor YAML has this kind of comment. Remove it, or start it with "#".',
  },
]

const MAX_FIX_EDITS = 1000

function fixFor({ fix, pattern }: Cause, text: string): SpanDiagnostic['fix'] {
  if (!fix) return undefined
  const edits: (Span & { text: string })[] = []
  for (const { 0: found, index } of text.matchAll(pattern)) {
    if (edits.push({ start: index, end: index + found.length, text: fix.replace(found) }) > MAX_FIX_EDITS)
      break
  }
  return { title: fix.title, edits }
}

/** Replaces a syntax error by its underlying cause, where one is recognised. */
export function underlyingCause(text: string, piece: Span, problem: SpanDiagnostic): SpanDiagnostic {
  const joined = (): SpanDiagnostic => joinedDocuments(text, piece, seamsIn(text, piece)) ?? problem
  if (problem.id === 'documents-joined') return joined()
  if (problem.id !== 'yaml-syntax') return problem
  const line = lineAround(text, problem.start)
  const nearby = {
    start: Math.max(piece.start, lineAround(text, Math.max(0, line.start - 1)).start),
    end: Math.min(piece.end, lineAround(text, line.end + 1).end),
  }
  const bang = unquotedBang(text, problem.start)
  if (bang) return bang
  for (const cause of causes) {
    const { start, end } = cause.reach === 'document' ? piece : nearby
    const [match] = text.slice(start, end).matchAll(cause.pattern)
    if (!match) continue
    const span = { start: start + match.index, end: start + match.index + match[0].trimEnd().length }
    const message = typeof cause.message === 'string' ? cause.message : cause.message(match[0].charAt(0))
    return new YamlError(message, span, cause.id, fixFor(cause, text)).problem
  }
  return joined()
}

/** Kubernetes refuses control characters anywhere in a file. In JSON it lets those from U+007F up pass. */
export function refuseControlCharacters(source: string, base: number): void {
  const isJson = /^\s*\{/.test(source)
  const index = source.search(isJson ? /[^\t\n -\uffff]/ : /[^\t\n -~\x85\xa0-\ufffd]/)
  if (index < 0) return
  const code = source.charCodeAt(index)
  const name = `U+${code.toString(16).toUpperCase().padStart(4, '0')}`
  let message = `The control character ${name} is not allowed. Remove it, or write it as an escape in double quotes.`
  if (code === 0x1b) message = 'The text holds terminal colour codes. Copy it again with colours turned off.'
  if (code < 9 && source.includes('\0')) {
    message = /^\ufffd{0,2}\0?(?:[^\0]\0){2}/.test(source)
      ? 'This file is UTF-16, which is what ">" writes in Windows PowerShell. Save it as UTF-8.'
      : 'This is a binary file, not YAML or JSON.'
  }
  throw new YamlError(message, { start: base + index, end: base + index + 1 })
}
