import { getIn } from '../../kube/json.ts'
import type { Diagnostic } from '../../text/diagnostic.ts'
import type { Range } from '../../text/positions.ts'
import type { CheckedCrd } from '../acceptance/check-crd.ts'
import type { CompileError } from '../acceptance/compile-rules.ts'
import { fieldOf } from '../field-error.ts'
import { crdGaps, describeGap, objectGaps } from '../not-checked.ts'
import type { CrdInput, Submission } from '../submit.ts'
import { markOf, unknownFieldDiagnostic } from './locate.ts'
import { reportSchema } from './rule-table.ts'

/** `range` and `fix` refer to the text of `input`. */
export interface CrdProblem extends Diagnostic {
  input: CrdInput
  /** The field as the server names it, for one of the server's errors. */
  field?: string
  /** The keyword or rule in the CRD that raised an error in the object. */
  cause?: { keyword: string; range: Range }
}

/** More than this are never read, and each takes time to locate. */
const MAX_PROBLEMS = 200

const first = <T>(items: T[]): T[] => items.slice(0, MAX_PROBLEMS)

/** From the character that the compiler points at to the end of its word. */
function compileRange({ source }: CheckedCrd, { place, compiler }: CompileError): Range | undefined {
  const [problem] = compiler?.problems ?? []
  const text = source.document.stringAt(place.path)
  if (!problem || !text) return undefined
  const line = String(getIn(source.document.value, place.path)).split('\n')[problem.line - 1] ?? ''
  const length = /^.?\w*/.exec(line.slice(problem.column - 1))?.[0].length ?? 0
  if (length === 0) return undefined
  return {
    start: text.positionOf(problem),
    end: text.positionOf({ ...problem, column: problem.column + length }),
  }
}

const remembered = new WeakMap<CheckedCrd, CrdProblem[]>()

export function crdProblems(crd: CheckedCrd): CrdProblem[] {
  const problems = remembered.get(crd) ?? locateCrdProblems(crd)
  remembered.set(crd, problems)
  return problems
}

function locateCrdProblems(crd: CheckedCrd): CrdProblem[] {
  const { document: source, unknown } = crd.source
  const fixes = new Map<string, Diagnostic['fix']>()
  for (const schema of new Set(crd.schemas.values())) {
    for (const [{ place }, { costs }] of reportSchema(crd, schema).entries)
      for (const { kind, advice } of costs) fixes.set(place.child(kind).field, advice?.fixes[0])
  }
  const errors = first<CompileError>(crd.errors).map(
    (error): Omit<CrdProblem, 'input'> => ({
      id: 'crd-refused',
      severity: 'error',
      field: fieldOf(error),
      message: error.compiler?.message ?? error.message,
      range: compileRange(crd, error) ?? markOf(source, error.place.path),
      fix: error.message.includes('exceeds budget') ? fixes.get(error.place.field) : undefined,
    }),
  )
  const gaps = crdGaps(crd).map(
    (gap): Diagnostic => ({
      id: 'not-checked',
      severity: 'info',
      message: describeGap(gap),
      range: markOf(source, gap.place.path),
    }),
  )
  return [...errors, ...first(unknown).map((field) => unknownFieldDiagnostic(source, field)), ...gaps].map(
    (problem) => ({ ...problem, input: 'crd' }),
  )
}

export function objectProblems(submission: Submission): CrdProblem[] {
  const { object, route, admission } = submission
  if (!object || !admission) return []
  const errors = first(admission.errors).map((error): Omit<CrdProblem, 'input'> => {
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
  const gaps = first(objectGaps(submission)).map((gap): Diagnostic => {
    return {
      id: 'not-checked',
      severity: 'info',
      message: describeGap(gap),
      range: markOf(object, gap.place.path),
    }
  })
  const pruned = first(admission.pruned).map((field) => unknownFieldDiagnostic(object, field))
  return [...errors, ...pruned, ...warnings, ...gaps].map((problem) => ({ ...problem, input: 'object' }))
}
