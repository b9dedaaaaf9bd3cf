import { documentsIn } from '../../kube/input.ts'
import type { Path } from '../../kube/json.ts'
import type { SourceDocument } from '../../kube/source-document.ts'
import type { Diagnostic } from '../../text/diagnostic.ts'

const MAX_WARNINGS = 20

/** The documents with their integers as written. None if no integer is long enough to be rounded. */
export const exactDocuments = (text: string): SourceDocument[] =>
  /(?<![\w"])\d{16,19}\b/.test(text) ? documentsIn(text, { exactIntegers: true }) : []

function* roundedIn(value: unknown, path: Path): Generator<[Path, bigint]> {
  if (typeof value === 'bigint' && String(value) !== String(Number(value))) yield [path, value]
  if (typeof value !== 'object' || value === null) return
  for (const [key, member] of Object.entries(value)) {
    yield* roundedIn(member, [...path, Array.isArray(value) ? Number(key) : key])
  }
}

/** Kubernetes keeps 64-bit integers, but Karmada hands every number to Lua as a float. */
export function roundedIntegers(text: string): Diagnostic[] {
  const warnings: Diagnostic[] = []
  for (const document of exactDocuments(text)) {
    for (const [path, written] of roundedIn(document.value, [])) {
      if (warnings.length === MAX_WARNINGS) return warnings
      warnings.push({
        id: 'rounded-integer',
        severity: 'warning',
        message: `Karmada turns ${written} into ${Number(written)}, because its Lua has only floats. A script that returns this field returns the rounded number.`,
        range: document.rangeOf(path),
      })
    }
  }
  return warnings
}
