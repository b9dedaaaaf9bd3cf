import type { CheckedCrd } from '../../crd/acceptance/check-crd.ts'
import type { CompileError } from '../../crd/acceptance/compile-rules.ts'
import { markOf, unknownFieldDiagnostic } from '../../crd/advice/locate.ts'
import type { FieldError, Place } from '../../crd/field-error.ts'
import { prune } from '../../crd/prune.ts'
import type { Sent } from '../../crd/send.ts'
import type { CrdInput, CrdTexts } from '../../crd/submit.ts'
import { getIn, isSameJson } from '../../kube/json.ts'
import { oncePer } from '../../text/collections.ts'
import type { Diagnostic, Fix } from '../../text/diagnostic.ts'
import type { Range } from '../../text/positions.ts'
import type { Finding } from '../review.ts'
import { reportSchema } from './rule-table.ts'

export interface CrdFinding extends Finding {
  place: CrdInput
  /** Which object it is about, when there are several. */
  object?: string
  /** The inputs that show it. */
  example?: Omit<CrdTexts, 'crd'>
  /** The field as the server names it, for one of the server's errors. Absent at the root, which it calls `<nil>`. */
  field?: string
  /** The keyword or rule in the CRD that raised an error in the object. */
  cause?: { keyword: string; range: Range }
}

type Unplaced = Diagnostic & Omit<CrdFinding, 'place' | 'id'>

const placed = (place: CrdInput, findings: Unplaced[]): CrdFinding[] =>
  findings.map((finding) => ({ ...finding, place }))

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

export const crdFindings: (crd: CheckedCrd) => CrdFinding[] = oncePer(locateCrdFindings)

/** A cost error has the fix for its own expression, or else the one for the sum. */
function costFixes(crd: CheckedCrd): Map<Place, Fix | undefined> {
  const fixes = new Map<Place, Fix | undefined>()
  for (const schema of new Set(crd.schemas.values())) {
    const { entries, totalAdvice } = reportSchema(crd, schema)
    if (totalAdvice) fixes.set(schema.place, totalAdvice.fixes[0])
    for (const [{ expressions }, { costs }] of entries) {
      for (const [index, { place }] of expressions.entries()) fixes.set(place, costs[index]?.advice?.fixes[0])
    }
  }
  return fixes
}

function locateCrdFindings(crd: CheckedCrd): CrdFinding[] {
  const { document: source, unknown } = crd.source
  const fixes = costFixes(crd)
  const errors = first<CompileError>(crd.errors).map(
    (error): Unplaced => ({
      id: 'crd-refused',
      severity: 'error',
      field: error.place.field || undefined,
      message: error.compiler?.message ?? error.message,
      range: compileRange(crd, error) ?? markOf(source, error.place.path),
      fix: error.type === 'Forbidden' ? fixes.get(error.place) : undefined,
    }),
  )
  return placed('crd', [...errors, ...first(unknown).map((field) => unknownFieldDiagnostic(source, field))])
}

function causeOf({ route }: Sent, { cause }: FieldError): CrdFinding['cause'] {
  const node = route && cause && reportSchema(route.crd, route.schema).editor.paths.get(cause.schema)
  if (!node) return undefined
  return {
    keyword: String(cause.keys.findLast((key) => typeof key === 'string')),
    range: markOf(route.crd.source.document, [...route.schema.place.path, ...node, ...cause.keys]),
  }
}

/** The status subresource splits an object in two, and each request takes only its own part. */
function ignoredPart({ object, old, request, route }: Sent): Unplaced[] {
  const field = request === 'status' ? 'spec' : 'status'
  const value = object.value[field]
  if (!route?.endpoint.hasStatus || value === undefined || isSameJson(value, old?.value[field] ?? {}))
    return []
  const message =
    request === 'status'
      ? 'A status update takes only the status, so this change to spec is neither checked nor stored.'
      : 'Only a status update writes the status, so this one is neither checked nor stored.'
  return [{ id: 'ignored-part', severity: 'info', message, range: object.rangeOf([field], 'key') }]
}

function messageFallbacks(sent: Sent): Unplaced[] {
  const runs = (sent.admission?.ruleRuns ?? []).flatMap((run) =>
    'error' in run && run.fallback?.isKnown ? run : [],
  )
  return first([...new Map(runs.map((run) => [run.rule, run])).values()]).map(({ error, fallback }) => ({
    id: 'message-fallback',
    severity: 'warning',
    message: `The rule’s messageExpression ${fallback?.reason}, so the server silently uses its fallback message.`,
    range: markOf(sent.object, error.place.path),
    cause: causeOf(sent, error),
  }))
}

/** The server stores no unknown field, so one in the old object is a slip that keeps its rules from running. */
function oldFindings({ old, route }: Sent): CrdFinding[] {
  if (!old || !route) return []
  const findings = first(prune(old.value, route.endpoint.schema, true).unknown).map((field) => {
    const diagnostic = unknownFieldDiagnostic(old, field)
    return { ...diagnostic, message: `${diagnostic.message}: it is pruned, so no rule compares with it` }
  })
  return placed('old', findings)
}

export function objectFindings(sent: Sent): CrdFinding[] {
  const { object, admission } = sent
  if (!admission) return []
  const errors = first(admission.errors).map(
    (error): Unplaced => ({
      id: 'object-refused',
      severity: 'error',
      field: error.place.field || undefined,
      message: error.message,
      range: markOf(object, error.place.path),
      cause: causeOf(sent, error),
    }),
  )
  const warnings = first(admission.warnings).map(({ path, message }): Unplaced => {
    return { id: 'server-warning', severity: 'warning', message, range: markOf(object, path) }
  })
  const pruned = first(admission.pruned).map((field) => unknownFieldDiagnostic(object, field))
  return [
    ...placed('object', [...errors, ...pruned, ...warnings, ...messageFallbacks(sent), ...ignoredPart(sent)]),
    ...oldFindings(sent),
  ]
}
