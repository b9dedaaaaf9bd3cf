import type { ParserStop } from './cursor.ts'
import type { Node } from './nodes.ts'
import type { Outline } from './outline.ts'
import type { Token } from './tokens.ts'
import { offsetsOf } from './tree.ts'

/** A script that does not parse. */
export interface Broken extends ParserStop {
  source: string
  tokens: readonly Token[]
  outline: Outline
  /** Read as gopher-lua did before it had `goto`. */
  isOlder: boolean
}

/** Our own account of a syntax error, and the part of the script that it is about. */
interface Advice {
  start: number
  end: number
  hint?: string
  replacement?: string
}

/** Habits from other languages: the text at the fault, what to say, and what to put in its place. */
const foreignSymbols: [found: RegExp, hint: string, replacement?: string][] = [
  [/^!==?/, 'Lua writes "not equal" as `~=`.', '~='],
  [/^<>/, 'Lua writes "not equal" as `~=`.', '~='],
  [/^===/, 'Lua writes "equal" as `==`.', '=='],
  [/^&&/, 'Write `and` instead of `&&`.', 'and'],
  [/^\|\|/, 'Write `or` instead of `||`.', 'or'],
  [/^!/, 'Write `not` instead of `!`.', 'not'],
  [
    /^(?:[&|~]|<<|>>)(?!=)/,
    "Karmada's Lua has no bitwise operators. For logic, write `and`, `or` and `not`.",
  ],
  [/^\*\*/, 'Lua writes a power as `^`.', '^'],
  [/^:=/, 'Declare a variable as `local name = value`.'],
  [/^\?\./, 'Lua has no `?.`. Write `a and a.b`.'],
  [/^\?\??/, 'Lua has no `?`. Write `condition and a or b`, or `a or b` for a default.'],
  [/^\/\*/, 'A Lua comment is `-- text` or `--[[ text ]]`.'],
  [/^<(?:const|close)>/, "Karmada's Lua has no attributes. Remove this one.", ''],
  [/^`/, 'Lua strings stand in `"` or `\'`. Join values to them with `..`.'],
  [/^\ufeff/, 'Remove this invisible byte order mark.', ''],
  [/^[\u200b-\u200d\u2060]/, 'Remove this invisible character.', ''],
  [/^[^\S \t\r\n]/, 'This is not an ordinary space. Replace it with one.', ' '],
]

const foreignWords = new Map<string, [hint: string, replacement?: string]>([
  ['elif', ['Write `elseif` instead of `elif`.', 'elseif']],
  ['elsif', ['Write `elseif` instead of `elsif`.', 'elseif']],
  ['continue', ['Lua has no `continue`. Write `goto continue`, and end the loop body with `::continue::`.']],
  ...['var', 'let', 'const'].map((word): [string, [string, string]] => [
    word,
    [`Write \`local\` instead of \`${word}\`.`, 'local'],
  ]),
  ...['def', 'func'].map((word): [string, [string, string]] => [
    word,
    [`Write \`function\` instead of \`${word}\`.`, 'function'],
  ]),
])

const about = ({ start, end }: Token, hint?: string, replacement?: string): Advice => ({
  start,
  end,
  hint,
  replacement,
})

const startsLine = (tokens: readonly Token[], index: number): boolean =>
  tokens[index - 1]?.line !== tokens[index]?.line

function foreignSymbol({ source, tokens, index }: Broken): Advice | undefined {
  // The first half of `===` or `<<` is a good token, so the fault can begin one token earlier.
  for (const token of [tokens[index - 1], tokens[index]]) {
    if (token?.kind !== 'symbol' && token?.kind !== 'invalid') continue
    const { start } = token
    for (const [pattern, hint, word] of foreignSymbols) {
      const end = start + (pattern.exec(source.slice(start, start + 8))?.[0].length ?? 0)
      if (end <= (tokens[index]?.start ?? end)) continue
      const gap = (offset: number): string =>
        word && /^\w/.test(word) && /\S/.test(source.charAt(offset)) ? ' ' : ''
      const before = word === 'not' ? '' : gap(start - 1)
      return { start, end, hint, replacement: word === undefined ? word : before + word + gap(end) }
    }
  }
  return undefined
}

function curlyQuotes({ source }: Broken, { start }: Token): Advice | undefined {
  const found = /^[“”„](?:([^“”"\r\n]*)[“”"])?|^[‘’](?:([^‘’'"\r\n]*)[‘’'])?/.exec(
    source.slice(start, start + 1000),
  )
  if (!found) return undefined
  const content = found[1] ?? found[2]
  const hint = 'Write straight quotes (`"`) instead of curly ones.'
  return {
    start,
    end: start + found[0].length,
    hint,
    replacement: `"${content === undefined ? '' : `${content}"`}`,
  }
}

function commentOrDivision({ source, tokens, index }: Broken, token: Token): Advice | undefined {
  if (token.text === '#' && startsLine(tokens, index)) {
    return about(token, 'A Lua comment starts with `--`, not `#`.', '--')
  }
  const start = [token.start, token.start - 1].find(
    (offset) => token.text === '/' && source.startsWith('//', offset),
  )
  if (start === undefined) return undefined
  const slashes = { start, end: start + 2 }
  if (start === token.start && startsLine(tokens, index)) {
    return { ...slashes, hint: 'A Lua comment starts with `--`, not `//`.', replacement: '--' }
  }
  return {
    ...slashes,
    hint: "Karmada's Lua has no `//`. To divide, write `math.floor(a / b)`. A comment starts with `--`.",
  }
}

function bareExpression({ source, tokens, index }: Broken, node: Node): Advice {
  const [start, end] = offsetsOf(node)
  const text = source.slice(start, end)
  const word = foreignWords.get(text)
  if (word) return { start, end, hint: word[0], replacement: word[1] }
  const next = tokens[index]?.start ?? source.length
  const [written, operator] = /^(\+(?=\+)|[-+*/%^](?==)|\.\.(?==))./.exec(source.slice(next, next + 3)) ?? []
  if (written) {
    const longhand = `${text} = ${text} ${operator}`
    const hint = `Lua has no \`${written}\`. Write \`${longhand} ${written === '++' ? '1' : '…'}\`.`
    // `*=` and the like could need parentheses around their right side.
    const replacement = { '++': `${longhand} 1`, '+=': longhand, '..=': longhand }[written]
    return { start, end: next + written.length, hint, replacement }
  }
  const before = tokens[tokens.findIndex((token) => token.start === start) - 1]
  if (before?.kind === 'number' && before.end === start) {
    return {
      start: before.start,
      end,
      hint: `This is not a number. Write a quantity as a string: \`"${before.text}${text}"\`.`,
    }
  }
  return { start, end, hint: 'A value cannot stand alone. Assign it, call it or `return` it.' }
}

/** `elif (x) then` parses as a call, so the fault shows only at `then`. */
function misspeltElseif({ tokens, index }: Broken, token: Token): Advice | undefined {
  const word = tokens.find(
    (other, i) => i < index && other.line === token.line && /^els?if$/.test(other.text),
  )
  return word && about(word, ...(foreignWords.get(word.text) ?? []))
}

function missingCloser({ tokens, outline }: Broken): Advice | undefined {
  const split = tokens.findIndex(
    (token, i) => token.text === 'else' && tokens[i + 1]?.text === 'if' && !startsLine(tokens, i + 1),
  )
  const opener = tokens[outline.unclosed.at(-1) ?? -1]
  if (!opener) return undefined
  const [first, second] = [tokens[split], tokens[split + 1]]
  if (first && second && opener.kind === 'keyword') {
    const hint = '`else if` opens a second block, which needs its own `end`. Write `elseif`.'
    return { start: first.start, end: second.end, hint, replacement: 'elseif' }
  }
  const closer = { '(': ')', '[': ']', '{': '}', repeat: 'until' }[opener.text] ?? 'end'
  const inner = opener.kind === 'keyword' ? ', or a block inside it,' : ''
  return about(opener, `This \`${opener.text}\`${inner} is missing its \`${closer}\`.`)
}

function unexpectedToken({ tokens, index, outline, wanted }: Broken, token: Token): Advice {
  const before = tokens[index - 1]
  const inTable = tokens[outline.parents[index] ?? -1]?.text === '{'
  if (token.fault === 'unterminated string')
    return about(token, 'This string needs its closing quote on the same line.')
  if (token.fault)
    return about(token, token.fault.includes('multiline') ? 'Close this with `]]`.' : undefined)
  if (token.text === '=' && (wanted === 'then' || wanted === 'do'))
    return about(token, 'Compare with `==`.', '==')
  if (inTable && (token.text === ':' || token.text === '=')) {
    return about(token, 'Write a field as `name = value`, or as `["any text"] = value`.')
  }
  if (token.text === '[' && (wanted === 'value' || before?.text === 'return'))
    return about(token, 'A Lua list stands in braces: `{ 1, 2 }`.')
  if (token.kind === 'keyword' && (before?.text === '.' || (inTable && tokens[index + 1]?.text === '='))) {
    return about(token, `\`${token.text}\` is a keyword. As a key, write \`["${token.text}"]\`.`)
  }
  if (token.text === ':' && before?.kind === 'string')
    return about(before, 'Put the string in parentheses.', `(${before.text})`)
  if (before?.text === 'break') return about(token, '`break` must be the last statement of its block.')
  if (wanted === '}') return about(token, 'A `,` or `}` is missing before this.')
  if (wanted === 'end')
    return about(token, '`end` is expected here. `return` must be the last statement of its block.')
  if (wanted === 'value') return about(token, 'A value is missing before this.')
  if (wanted) return about(token, `\`${wanted}\` is missing before this.`)
  return about(token, token.text === 'end' ? 'This `end` has no block to close.' : undefined)
}

function missingGoto({ source, tokens, index, isOlder }: Broken): Advice | undefined {
  const found = tokens
    .slice(Math.max(index - 1, 0), index + 1)
    .find(({ text, start }) => text === 'goto' || text === 'continue' || source.startsWith('::', start))
  const hint =
    'This release of Karmada has no `goto`, labels or `continue`. To skip a turn of a loop, put the rest of its body in an `if`.'
  return isOlder && found ? about(found, hint) : undefined
}

export function hintFor(broken: Broken): Advice {
  const { bare } = broken
  const token = broken.tokens[broken.index]
  if (!token) {
    const { start, end } = broken.tokens.at(-1) ?? { start: 0, end: 0 }
    const unfinished = { start, end, hint: 'The script ends in the middle of a statement.' }
    return bare ? bareExpression(broken, bare) : (missingCloser(broken) ?? unfinished)
  }
  const foreign =
    missingGoto(broken) ??
    misspeltElseif(broken, token) ??
    commentOrDivision(broken, token) ??
    curlyQuotes(broken, token) ??
    foreignSymbol(broken)
  return foreign ?? (bare ? bareExpression(broken, bare) : unexpectedToken(broken, token))
}
