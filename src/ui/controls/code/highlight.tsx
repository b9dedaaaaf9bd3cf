import type { ReactNode } from 'react'

export type Language = 'yaml' | 'lua'

/** Read-only text is coloured here rather than by Monaco, because a result must not wait for Monaco. */
const grammars: Record<Language, RegExp> = {
  yaml: /(?<comment>(?<!\S)#.*)|(?<key>(?<=^[ -]*)[\w./-]+(?=:(?: |$)))|(?<string>"(?:[^"\\]|\\.)*")|(?<number>(?<=(?::|-) )(?:-?[\d.]+|true|false|null)$)/g,
  lua: /(?<comment>--.*)|(?<string>"(?:[^"\\]|\\.)*"|'[^']*')|(?<keyword>\b(?:and|break|do|else|elseif|end|for|function|goto|if|in|local|not|or|repeat|return|then|until|while)\b)|(?<number>\b(?:\d[\d.]*|true|false|nil)\b)/g,
}

const LONGEST_COLOURED_LINE = 400
const LONGEST_SHOWN_LINE = 5000

export function highlight(line: string, language?: Language): ReactNode {
  if (line.length > LONGEST_SHOWN_LINE) {
    return `${line.slice(0, LONGEST_SHOWN_LINE)}… (${line.length.toLocaleString('en')} characters)`
  }
  if (!language || line.length > LONGEST_COLOURED_LINE) return line
  const parts: ReactNode[] = []
  let end = 0
  for (const { 0: token, index, groups = {} } of line.matchAll(grammars[language])) {
    const kind = Object.keys(groups).find((name) => groups[name] !== undefined)
    parts.push(
      line.slice(end, index),
      <span key={index} className={`token-${kind}`}>
        {token}
      </span>,
    )
    end = index + token.length
  }
  return [...parts, line.slice(end)]
}
