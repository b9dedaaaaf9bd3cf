export const RESERVED_WORDS: ReadonlySet<string> = new Set(
  'true false null in as break const continue else for function if import let loop package namespace return var void while'.split(
    ' ',
  ),
)

const SPELLED_OUT = new Map([
  ['__', 'underscores'],
  ['.', 'dot'],
  ['-', 'dash'],
  ['/', 'slash'],
])

/** How a rule must spell a property, if it can at all. */
export function escapeName(property: string): string | undefined {
  if (!/^(?!\d)[\w./-]+$/.test(property)) return undefined
  if (RESERVED_WORDS.has(property)) return `__${property}__`
  return property.replace(/__|[./-]/g, (found) => `__${SPELLED_OUT.get(found)}__`)
}

/** The property that a name in a rule stands for, if its escapes are known ones. */
export function unescapeName(name: string): string | undefined {
  if (!name.includes('__')) return name
  let isKnown = true
  const property = name.replace(/__([^_]+)__/g, (whole, word: string) => {
    const plain = [...SPELLED_OUT].find(([, spelled]) => spelled === word)?.[0]
    isKnown &&= plain !== undefined || (RESERVED_WORDS.has(word) && whole === name)
    return plain ?? word
  })
  return isKnown ? property : undefined
}
