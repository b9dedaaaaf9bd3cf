/** One item of a Lua pattern: a set, an escape or a character, then its repetition. */
const ITEM = /(\[\^?\]?(?:%.|[^\]])*\]|%.|.)([*+?-]?)/gs

const CLASS_MEMBERS: Record<string, string> = { d: '2', x: '2', s: ' ', p: '.', u: 'A', A: '2', W: '.' }

function memberOf(item: string): string {
  if (item === '.' || item.startsWith('[^')) return 'a'
  if (item.startsWith('[')) return memberOf(/%.|./s.exec(item.slice(1))?.[0] ?? 'a')
  const [first = '', escaped = ''] = item
  if (first !== '%') return first
  return /[a-z]/i.test(escaped) ? (CLASS_MEMBERS[escaped] ?? 'a') : escaped
}

export const itemsOfPattern = (pattern: string): { item: string; repetition: string }[] =>
  [...pattern.replace(/^\^|(?<!%)\$$/g, '').matchAll(ITEM)].map(([, item = '', repetition = '']) => ({
    item,
    repetition,
  }))

/** A short text that an ordinary Lua pattern matches. */
export const exampleOf = (pattern: string): string =>
  itemsOfPattern(pattern)
    .map(({ item, repetition }) => {
      const isSkipped = (repetition === '*' || repetition === '?') && !/^(\.|%[dw])/.test(item)
      return isSkipped || item === '(' || item === ')' ? '' : memberOf(item)
    })
    .join('')

/** One item of a regular expression that has no groups left: a set, an escape or a character, then its repetition. */
const REGEXP_ITEM = /(\[\^?\]?(?:\\.|[^\]\\])*\]|\\.|.)(?:([*?])|\+|\{(\d+)[,\d]*\})?\??/gs
/** An innermost group, or else a set or an escape, in which a bracket opens none. */
const GROUP =
  /\\.|\[(?:\\.|[^\]\\])*\]|\((?:\?:)?((?:\\.|\[(?:\\.|[^\]\\])*\]|[^()[\\])*)\)(?:([*?])|\+|\{(\d+)[,\d]*\})?/gs
const MAX_REPEATS = 300

const repeated = (text: string, isOptional: unknown, least = '1'): string =>
  isOptional ? '' : text.repeat(Math.min(Number(least), MAX_REPEATS))

function characterIn(item: string): string {
  if (/^[^.[\\]|^\\\W/.test(item)) return /^[$^]$/.test(item) ? '' : item.slice(-1)
  try {
    return [...'a1A0-./: ', ...item].find((character) => new RegExp(item).test(character)) ?? ''
  } catch {
    return ''
  }
}

/** A short text that a CRD's `pattern` probably matches: the first of each choice, as seldom as allowed. */
export function exampleOfRegexp(pattern: string): string {
  const firstChoice = (choices: string): string =>
    /^(?:\\.|\[(?:\\.|[^\]\\])*\]|[^|])*/s.exec(choices)?.[0] ?? ''
  let flat = pattern
  for (let depth = 0; depth < 8 && flat.length < 10_000; depth++) {
    flat = flat.replace(GROUP, (whole, inside, isOptional, least) =>
      inside === undefined ? whole : repeated(firstChoice(inside), isOptional, least),
    )
  }
  return firstChoice(flat).replace(REGEXP_ITEM, (_, item, isOptional, least) =>
    repeated(characterIn(item), isOptional, least),
  )
}
