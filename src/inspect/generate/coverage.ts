import type { Read, Run } from '../../karmada/types.ts'
import { lineOf } from '../../lua/syntax/tree.ts'
import { stepsOf } from '../flow/shape.ts'
import { spansLine } from '../source/nodes.ts'
import type { Source } from '../source/source.ts'
import { deadLines } from './dead-lines.ts'
import type { Kind } from './kind.ts'

/** The search aims at the first missed lines, and comes to the others once it has reached those. */
const MAX_AIMED_AT = 30

/** The last key of a field, or EACH. */
export type Key = string | number

export const lastKeyOf = ({ path }: Pick<Read, 'path'>): Key => stepsOf(path.slice(-1))[0] ?? ''

/** What a run did that none before it had. */
export interface News {
  isNovel: boolean
  /** The lines that no earlier run reached. */
  lines: number[]
  /** The keys of the fields that it uses in a new way. */
  focus: Set<Key>
}

/** What the runs of one script have done so far. Only a run that succeeds covers anything. */
export class Coverage {
  readonly #source: Source
  readonly #dead: Set<number>
  readonly #marks = new Set<string | number>()
  readonly #ran = new Set<number>()
  readonly #failedThrough = new Set<number>()
  #runnable: number[] = []

  constructor(kind: Kind, source: Source) {
    this.#source = source
    this.#dead = deadLines(kind, source)
  }

  #marksOf({ error, trace, results }: Run, readMarks: string[]): (string | number)[] {
    if (error) return [`error ${error.line} ${error.message}`]
    // In `a and b and c`, only the reads show how far a run got.
    return [...(trace?.reached ?? []), `healthy ${results?.healthy}`, ...readMarks]
  }

  isNovel(run: Run): boolean {
    return this.#marksOf(run, run.reads?.map(readMark) ?? []).some((mark) => !this.#marks.has(mark))
  }

  add(run: Run): News {
    const { error, trace, reads = [] } = run
    const readMarks = reads.map(readMark)
    const newReads = error ? [] : reads.filter((_, index) => !this.#marks.has(readMarks[index] as string))
    const known = this.#marks.size
    for (const mark of this.#marksOf(run, readMarks)) this.#marks.add(mark)
    const isNovel = this.#marks.size > known
    this.#runnable = trace?.runnable ?? this.#runnable
    const lines = error ? [] : (trace?.ran ?? []).filter((line) => !this.#ran.has(line))
    for (const line of trace?.ran ?? []) (error ? this.#failedThrough : this.#ran).add(line)
    const focus = new Set([...newReads.map(lastKeyOf), ...lines.flatMap((line) => this.#source.keysOn(line))])
    return { isNovel, lines, focus }
  }

  /** The lines that no run reached, although a control plane could. */
  get missed(): number[] {
    return this.#runnable.filter(
      (line) => !this.#ran.has(line) && !this.#failedThrough.has(line) && !this.#dead.has(line),
    )
  }

  get isComplete(): boolean {
    const hasAnswers = this.#source.operation !== 'InterpretHealth' || this.#marks.has('healthy true')
    return hasAnswers && this.#source.flow.isComplete && this.#ran.size > 0 && this.missed.length === 0
  }

  /** The keys of the fields in the conditions that stand between the runs and the missed lines. */
  get obstacles(): Set<Key> {
    const missed = this.missed.slice(0, MAX_AIMED_AT)
    const branches = this.#source
      .all('IfStatement')
      .filter((node) => missed.some((line) => spansLine(node, line)))
    return new Set(
      branches.flatMap(({ clauses }) => clauses.flatMap((clause) => this.#source.keysOn(lineOf(clause)))),
    )
  }
}

const readMark = ({ input, path, line }: Read): string => `${line} ${input} ${stepsOf(path)}`
