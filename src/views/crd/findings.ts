import type { CheckedCrd } from '../../crd/acceptance/check-crd.ts'
import type { CompileError } from '../../crd/acceptance/compile-rules.ts'
import { markOf, unknownFieldDiagnostic } from '../../crd/advice/locate.ts'
import { fieldOf } from '../../crd/field-error.ts'
import type { CrdInput, Sent } from '../../crd/submit.ts'
import { getIn } from '../../kube/json.ts'
import type { Diagnostic } from '../../text/diagnostic.ts'
import type { Range } from '../../text/positions.ts'
import type { Finding } from '../review.ts'
import { reportSchema } from './rule-table.ts'

export interface CrdFinding extends Finding {
  place: CrdInput
  /** Which object it is about, when there are several. */
  object?: string
  /** The field as the server names it, for one of the server's errors. */
  field?: string
  /** The keyword or rule in the CRD that raised an error in the object. */
  cause?: { keyword: string; range: Range }
}

/** More than this are never read, and each takes time to locate. */
export const MAX_LISTED = 200

const first = <T>(items: T[]): T[] => items.slice(0, MAX_LISTED)

/** From the character that the compiler points at to the end of its word. */
function compileRange({ source }: CheckedCrd, { place, compiler }: CompileError): Range | undefined {
  const [issue] = compiler?.problems ?? []
  const text = source.document.stringAt(place.path)
  if (!issue || !text) return undefined
  const line = String(getIn(source.document.value, place.path)).split('\n')[issue.line - 1] ?? ''
  const length = /^.?\w*/.exec(line.slice(issue.column - 1))?.[0].length ?? 0
  if (length === 0) return undefined
  return {
    start: text.positionOf(issue),
    end: text.positionOf({ ...issue, column: issue.column + length }),
  }
}

const remembered = new WeakMap<CheckedCrd, CrdFinding[]>()

export function crdFindings(crd: CheckedCrd): CrdFinding[] {
  const findings = remembered.get(crd) ?? locateCrdFindings(crd)
  remembered.set(crd, findings)
  return findings
}

function locateCrdFindings(crd: CheckedCrd): CrdFinding[] {
  const { document: source, unknown } = crd.source
  const fixes = new Map<string, Diagnostic['fix']>()
  for (const schema of new Set(crd.schemas.values())) {
    for (const [{ place }, { costs }] of reportSchema(crd, schema).entries)
      for (const { kind, advice } of costs) fixes.set(place.child(kind).field, advice?.fixes[0])
  }
  const errors = first<CompileError>(crd.errors).map(
    (error): Omit<CrdFinding, 'place'> => ({
      id: 'crd-refused',
      severity: 'error',
      field: fieldOf(error),
      message: error.compiler?.message ?? error.message,
      range: compileRange(crd, error) ?? markOf(source, error.place.path),
      fix: error.type === 'Forbidden' ? fixes.get(error.place.field) : undefined,
    }),
  )
  return [...errors, ...first(unknown).map((field) => unknownFieldDiagnostic(source, field))].map(
    (finding) => ({ ...finding, place: 'crd' }),
  )
}

export function objectFindings({ object, route, admission }: Sent): CrdFinding[] {
  if (!admission) return []
  const errors = first(admission.errors).map((error): Omit<CrdFinding, 'place'> => {
    const { cause } = error
    const node = route && cause && reportSchema(route.crd, route.schema).paths.get(cause.schema)
    const range =
      node && markOf(route.crd.source.document, [...route.schema.place.path, ...node, ...cause.keys])
    return {
      id: 'object-refused',
      severity: 'error',
      field: fieldOf(error),
      message: error.message,
      range: markOf(object, error.place.path),
      cause: range && { keyword: String(cause.keys.findLast((key) => typeof key === 'string')), range },
    }
  })
  const warnings = first(admission.warnings).map(({ path, message }): Diagnostic => {
    return { id: 'server-warning', severity: 'warning', message, range: markOf(object, path) }
  })
  const pruned = first(admission.pruned).map((field) => unknownFieldDiagnostic(object, field))
  return [...errors, ...pruned, ...warnings].map((finding) => ({ ...finding, place: 'object' }))
}
