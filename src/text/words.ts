export const counted = (count: number, noun: string): string => `${count} ${noun}${count === 1 ? '' : 's'}`

/** For the screen. What the command prints has no commas, because scripts read it. */
export const countedWithCommas = (count: number, noun: string): string =>
  counted(count, noun).replace(/\d+/, count.toLocaleString('en'))

/** "a", "a and b", "a, b, c and 97 more". */
export const listed = (names: readonly string[], most = Infinity): string =>
  new Intl.ListFormat('en-GB').format(
    names.length > most + 1 ? [...names.slice(0, most), `${names.length - most} more`] : names,
  )

export const listedAsCode = (names: readonly string[], most?: number): string =>
  listed(
    names.map((name) => `\`${name}\``),
    most,
  )

export const unicodeEscape = (character: string): string =>
  `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`
