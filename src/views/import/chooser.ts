import type { Found } from './sort.ts'

/** For each role, the index of the option that the user chose. */
export type Picks = Record<string, number>

export interface Choice {
  role: string
  options: string[]
  picked: number
}

/** Picks a document for each role, and notes what it placed and where the user has a choice. */
export class Chooser {
  readonly choices: Choice[] = []
  readonly placed: string[] = []
  readonly #picks: Picks

  constructor(picks: Picks) {
    this.#picks = picks
  }

  pick<T extends Found>(role: string, candidates: readonly T[]): T | undefined {
    const wanted = this.#picks[role] ?? 0
    const picked = wanted < candidates.length ? wanted : 0
    if (candidates.length > 0) this.placed.push(`the ${role}`)
    if (candidates.length > 1)
      this.choices.push({ role, options: candidates.map(({ label }) => label), picked })
    return candidates[picked]
  }
}

export const fileNamed =
  (word: RegExp) =>
  ({ file }: Found): boolean =>
    word.test(file.slice(file.lastIndexOf('/') + 1))
