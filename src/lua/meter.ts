// The work and memory of the running call. Work is counted, never timed, so that a busy or paused machine gives
// the same answer. Only one call runs at a time, so the counts are module state.

/** Karmada gives a call one second. This many steps take about as long here. */
export const stepsPerSecond = 10_000_000

/** A step is one instruction. The library counts its own work as the instructions that take as long. */
const bytesPerStep = { copied: 256, allocated: 64, searched: 16, parsed: 2 }

const mebibyte = 2 ** 20
const maxStringLength = 64 * mebibyte
const maxAllocation = 512 * mebibyte
/** Going through a string character by character takes many times its size, and cannot be interrupted. */
const maxScanned = 2 * mebibyte
/** A shorter string is counted only where the library builds it. */
export const longString = 512

/** Rough sizes in bytes. A closure counts as a table. */
export const sizes = { table: 160, field: 64, slot: 16 }

/** Ends the call. `pcall` does not catch it. */
export class Interruption extends Error {
  readonly kind: 'deadline' | 'limit' | 'declined'

  constructor(kind: Interruption['kind'], message: string) {
    super(message)
    this.kind = kind
  }
}

/** Ends a call whose answer in Karmada Rulepad cannot know. */
export class Declined extends Interruption {
  readonly advice: string

  constructor(reason: string, advice: string) {
    super('declined', reason)
    this.advice = advice
  }
}

export interface Usage {
  /** Instructions run, with the library's own work counted in. The same on every run. */
  steps: number
  /** Bytes allocated, roughly, whether or not they are still in use. */
  allocated: number
}

let active: (Usage & { maxSteps: number; joinedLengths: Set<number> }) | undefined

export function metered<Result>(maxSteps: number, task: () => Result): [Result, Usage] {
  const usage = { steps: 0, allocated: 0, maxSteps, joinedLengths: new Set<number>() }
  active = usage
  try {
    return [task(), usage]
  } finally {
    active = undefined
  }
}

export function spend(steps: number): void {
  if (!active) return
  active.steps += steps
  if (active.steps > active.maxSteps) throw new Interruption('deadline', 'context deadline exceeded')
}

export function spendOnBytes(length: number, pace: keyof typeof bytesPerStep): void {
  spend(Math.floor(length / bytesPerStep[pace]))
}

export function allocate(bytes: number): void {
  if (!active) return
  active.allocated += bytes
  if (active.allocated > maxAllocation) {
    throw new Interruption('limit', "not enough memory: the script allocated over 512 MiB, Rulepad's limit")
  }
  spendOnBytes(bytes, 'allocated')
}

export function checkStringLength(length: number): void {
  if (length > maxStringLength) {
    throw new Interruption('limit', "string too long: it has over 64 MiB, Rulepad's limit")
  }
}

/** Counts a string that the library builds. */
export function allocateString(length: number): void {
  checkStringLength(length)
  allocate(length)
}

/** Counts a string that is put in a table, where it may outlast the one it was joined from. */
export function allocateStored(length: number): void {
  if (length > longString) allocate(length)
}

/** Counts the result of `..`. A string that grows in a loop replaces itself, so only its growth counts. */
export function allocateJoined(length: number, longestPart: number): void {
  if (!active || length <= longString) return
  allocate(active.joinedLengths.delete(longestPart) ? length - longestPart : length)
  active.joinedLengths.add(length)
}

/** Reading a joined string makes JavaScript copy it whole, so growing it further counts in full again. */
export function noteStringRead(length: number): void {
  if (length > longString && active?.joinedLengths.delete(length)) spendOnBytes(length, 'copied')
}

/** A string that is about to be parsed, quoted or split into characters. */
export function scanned(text: string): string {
  if (text.length > maxScanned) {
    throw new Interruption(
      'limit',
      "string too long to parse or reformat: it has over 2 MiB, Rulepad's limit",
    )
  }
  noteStringRead(text.length)
  spendOnBytes(text.length, 'parsed')
  return text
}

/** Counts a walk or shift over a list's slots, which is quick but can be very long. */
export function spendOnSlots(slots: number): void {
  if (slots >= 32) spend(slots >> 5)
}
