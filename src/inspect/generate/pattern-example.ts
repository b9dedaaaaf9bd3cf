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
