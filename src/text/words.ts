export const counted = (count: number, noun: string): string => `${count} ${noun}${count === 1 ? '' : 's'}`

/** For the screen. What the command prints has no commas, because scripts read it. */
export const countedWithCommas = (count: number, noun: string): string =>
  counted(count, noun).replace(/\d+/, count.toLocaleString('en'))
