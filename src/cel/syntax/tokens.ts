import type { Issue } from '../problems.ts'

export interface Token {
  kind: (typeof KINDS)[number] | 'end'
  text: string
  at: number
}

export const ESCAPE = String.raw`\\(?:[abfnrtv"'\\?\x60]|[0-3][0-7]{2}|[xX]\p{AHex}{2}|u\p{AHex}{4}|U\p{AHex}{8})`
const quoted = (q: string): string =>
  String.raw`[rR](?:${q}{3}[^]*?${q}{3}|${q}[^${q}\n\r]*${q})|${q}{3}(?:${ESCAPE}|[^\\])*?${q}{3}|${q}(?:${ESCAPE}|[^\\${q}\n\r])*${q}`

const TOKEN = new RegExp(
  [
    String.raw`(?<space>[ \t\r\n\f]+|//[^\n]*)`,
    `(?<string>[bB]?(?:${quoted('"')}|${quoted("'")}))`,
    String.raw`(?<number>0x\p{AHex}+[uU]?|\d*\.\d+(?:[eE][-+]?\d+)?|\d+(?:[eE][-+]?\d+|[uU])?)`,
    String.raw`(?<symbol>[=!<>]=|&&|\|\||[\-<>\[\]\{\}\(\).,!?:+*\/%]|in\b)`,
    String.raw`(?<keyword>(?:true|false|null)\b)`,
    String.raw`(?<name>[A-Za-z_]\w*|\x60[\w.\/ \-]+\x60)`,
    // What is left is dropped, up to and including the character that ruled out a token.
    String.raw`(?:[=&\|]|(?<quote>["'])(?:${ESCAPE}|[^\\\n\r])*\\?)[^]?|[^]`,
  ].join('|'),
  'gu',
)

const KINDS = ['keyword', 'name', 'number', 'string', 'symbol'] as const

export function tokenize(source: string, issues: Issue[]): Token[] {
  const tokens: Token[] = []
  for (const { 0: text, index: at, groups = {} } of source.matchAll(TOKEN)) {
    const kind = KINDS.find((each) => groups[each])
    if (kind) tokens.push({ kind, text, at })
    else if (!groups.space)
      issues.push({ message: `Syntax error: token recognition error at: '${text}'`, at })
  }
  return [...tokens, { kind: 'end', text: '<EOF>', at: source.length }]
}
