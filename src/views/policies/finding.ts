import type { Path } from '../../kube/json.ts'
import type { Origin } from '../../policy/model.ts'
import type { Diagnostic, Severity } from '../../text/diagnostic.ts'
import type { FindingId } from '../../text/finding-ids.ts'
import { listed } from '../../text/words.ts'

export type PolicyFinding = Diagnostic & { path: string }

/** Something wrong at a place in a policy. */
export interface Flaw {
  id: FindingId<'policies'>
  /** Absent: a warning. */
  severity?: Severity
  origin: Origin
  path: Path
  message: string
}

/** One finding for each flaw, however many templates and clusters show it. */
export class Flaws {
  readonly #byPlace = new Map<Origin, Map<string, { flaw: Flaw; subjects: Set<string> }>>()

  /** Of flaws with one id at one place, the first one's message stands. */
  add(flaw: Flaw, subject?: string): void {
    const known = this.#byPlace.get(flaw.origin) ?? new Map()
    const key = JSON.stringify([flaw.id, flaw.path, subject ? '' : flaw.message])
    const entry = known.get(key) ?? { flaw, subjects: new Set() }
    this.#byPlace.set(flaw.origin, known.set(key, entry))
    if (subject) entry.subjects.add(subject)
  }

  findings(): PolicyFinding[] {
    return [...this.#byPlace.values()].flatMap((known) =>
      [...known.values()].map(({ flaw: { id, severity = 'warning', origin, path, message }, subjects }) => {
        const [first, ...others] = subjects
        const more = others.length > 0 ? ` It is the same with ${listed(others, 2)}.` : ''
        return {
          id,
          severity,
          message: `${first ? `${first}: ` : ''}${message}${more}`,
          path: origin.path,
          range: origin.document.rangeOf(path, 'key'),
        }
      }),
    )
  }
}
