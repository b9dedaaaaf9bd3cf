import { partOf } from '../bytes.ts'
import { spend, spendOnBytes } from '../meter.ts'
import { LuaError } from '../values.ts'
import type { Item, Pattern } from './pattern.ts'

export interface Match {
  start: number
  end: number
  /** The text of each capture, or the position for `()`. */
  captures: (string | number)[]
}

const failed = -1
/** Work is counted in batches of this many bytes examined. */
const bytesPerBatch = 32
const stepsPerBatch = 8

/** `indexOf` takes quadratic time for some long texts, so it only looks for their start. */
export function findPlain(text: string, subject: string, offset: number): number {
  const start = text.slice(0, 128)
  for (let from = offset; ; ) {
    const at = subject.indexOf(start, from)
    spendOnBytes((at < 0 ? subject.length : at + text.length) - from, 'searched')
    if (at < 0 || subject.startsWith(text, at)) return at
    from = at + 1
  }
}

/** The first match that starts at `offset` or later. */
export function findMatch({ anchored, items }: Pattern, subject: string, offset: number): Match | undefined {
  const starts: number[] = []
  const captures: (string | number)[] = []
  let work = 0

  function count(bytes: number): void {
    work += bytes
    if (work < bytesPerBatch) return
    spend(Math.floor(work / bytesPerBatch) * stepsPerBatch)
    work %= bytesPerBatch
  }

  function repeated({ test, repeat }: Extract<Item, { kind: 'single' }>, next: number, from: number): number {
    const fits = (at: number): boolean => at < subject.length && test(subject.charCodeAt(at))
    if (repeat === '-') {
      for (let at = from; ; at++) {
        const end = matchRest(next, at)
        if (end !== failed || !fits(at)) return end
      }
    }
    let longest = from
    while (fits(longest) && (repeat !== '?' || longest === from)) longest++
    count(longest - from)
    for (let at = longest; at >= from + (repeat === '+' ? 1 : 0); at--) {
      const end = matchRest(next, at)
      if (end !== failed) return end
    }
    return failed
  }

  function balanced(open: number, close: number, from: number): number {
    if (subject.charCodeAt(from) !== open) return failed
    let at = from + 1
    for (let depth = 1; at < subject.length; at++) {
      count(1)
      if (subject.charCodeAt(at) === close && --depth === 0) return at + 1
      if (subject.charCodeAt(at) === open) depth++
    }
    return failed
  }

  function same(capture: number, from: number): number {
    const text = captures[capture]
    if (text === undefined) throw new LuaError('invalid capture index')
    if (typeof text === 'number') return from
    count(text.length)
    return subject.startsWith(text, from) ? from + text.length : failed
  }

  /** Where the match ends if the items from `first` on fit at `from`. */
  function matchRest(first: number, from: number): number {
    let at = from
    for (let index = first; index < items.length && at !== failed; index++) {
      const item = items[index] as Item
      count(1)
      if (item.kind === 'single') {
        if (item.repeat) return repeated(item, index + 1, at)
        at = at < subject.length && item.test(subject.charCodeAt(at)) ? at + 1 : failed
      } else if (item.kind === 'end') at = at === subject.length ? at : failed
      else if (item.kind === 'balanced') at = balanced(item.open, item.close, at)
      else if (item.kind === 'same') at = same(item.capture, at)
      else if (item.kind === 'open') starts[item.capture] = at
      else captures[item.capture] = item.kind === 'close' ? partOf(subject, starts[item.capture], at) : at + 1
    }
    return at
  }

  for (let start = offset; start <= subject.length; start++) {
    const end = matchRest(0, start)
    if (end !== failed) return { start, end, captures }
    if (anchored) break
  }
  return undefined
}
