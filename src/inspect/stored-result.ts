import { describeError, type FieldError } from '../crd/field-error.ts'
import { goJson } from '../crd/go-json.ts'
import { describeGap, objectGaps } from '../crd/not-checked.ts'
import { admit, type Request, rulesNotChecked } from '../crd/object/admit.ts'
import { readCrds } from '../crd/read-crds.ts'
import { routeOf } from '../crd/send.ts'
import { objectOf } from '../karmada/inputs/arguments.ts'
import { noSamples } from '../karmada/model.ts'
import { type Operation, operations } from '../karmada/operations.ts'
import type { Args, Results } from '../karmada/types.ts'
import { formatPath, getIn, isObject, type JsonObject, type Path } from '../kube/json.ts'
import type { Diagnostic, Unchecked } from '../text/diagnostic.ts'
import { nearest } from '../text/nearest.ts'
import type { Range } from '../text/positions.ts'
import { catalog } from './catalog.ts'
import type { Finding } from './finding.ts'
import type { Seed } from './generate/explore.ts'
import { samplesOf } from './probing/samples.ts'
import { didYouMean } from './probing/wording.ts'
import type { Source } from './source/source.ts'

export interface StoredResultRequest {
  /** Text that holds the target's CRD. */
  crd: string
  operation: Operation
  args: Args
  results: Results
  /** With the script, each diagnostic has a range in it. */
  script?: string
  returnLine?: number
  /** A guessed value that is refused is no fault of the script. */
  isGuess?: boolean
}

type Remark = Omit<Diagnostic, 'id'> & { id: 'refused-result' | 'pruned-field' | 'not-checked' }

const MAX_DIAGNOSTICS = 20
const MAX_RESULTS = 20

/** How Karmada writes what each operation returns. */
function requestFor(operation: Operation, object: JsonObject, args: Args): Request {
  if (operation === 'AggregateStatus') return { object, old: objectOf(operation, args), toStatus: true }
  return { object, old: operation === 'Retain' ? args.observed : undefined }
}

/** The last line that assigns the innermost field of the path that the script names, or else the return. */
function rangeIn(script: string, path: Path, returnLine = 1): Range {
  const lines = script.split(/\r\n?|\n/)
  for (const key of path.toReversed()) {
    if (typeof key !== 'string' || !/^\w+$/.test(key)) continue
    const assignment = new RegExp(`(?<!--.*)\\b${key}(?=(?:["']\\])?\\s*=(?!=))`)
    const line = lines.findLastIndex((text) => assignment.test(text)) + 1
    const column = (lines[line - 1]?.search(assignment) ?? 0) + 1
    if (line > 0) return { start: { line, column }, end: { line, column: column + key.length } }
  }
  const text = lines[returnLine - 1] ?? ''
  const start = { line: returnLine, column: text.length - text.trimStart().length + 1 }
  return { start, end: { line: returnLine, column: text.length + 1 } }
}

/** What the API server would prune or refuse of a returned object, leaving out what was so before the script ran. */
export function checkStoredResult(request: StoredResultRequest): Remark[] {
  const { operation, args, script } = request
  const input = objectOf(operation, args)
  const result = request.results[operations[operation].results[0]]
  if (!operations[operation].changesObject || !input || !isObject(result)) return []
  const route = routeOf(readCrds(request.crd).crds, input)
  if (!route) return []

  const report = (
    id: Remark['id'],
    severity: Diagnostic['severity'],
    path: Path,
    message: string,
  ): Remark => {
    return {
      id,
      severity,
      message,
      range: script === undefined ? undefined : rangeIn(script, path, request.returnLine),
    }
  }
  const [refusal] = route.crd.errors
  if (refusal) {
    const message = `The result is not checked, because the API server would refuse the CRD. ${describeError(refusal)}`
    return [report('not-checked', 'info', [], message)]
  }

  const isChanged = (path: Path): boolean => goJson(getIn(input, path)) !== goJson(getIn(result, path))
  const toStatus = operation === 'AggregateStatus'
  if (toStatus && !isChanged(['status'])) return []
  if (toStatus && !route.endpoint.hasStatus) {
    const message =
      'The CRD has no status subresource, so the API server answers "not found" when Karmada writes this status.'
    return [report('refused-result', 'error', [], message)]
  }

  const before = admit(route.endpoint, requestFor(operation, input, args))
  const after = admit(route.endpoint, requestFor(operation, result, args))
  const knownErrors = new Set(before.errors.map(describeError))
  // A missing field is not a change in itself when the script made the object that lacks it.
  const isScriptsFault = (error: FieldError): boolean =>
    !knownErrors.has(describeError(error)) &&
    isChanged(error.type === 'Required' ? error.place.path.slice(0, -1) : error.place.path)
  const isWritten = ([field]: Path): boolean => !route.endpoint.hasStatus || (field === 'status') === toStatus

  const refused = after.errors
    .filter((error) => !request.isGuess && isScriptsFault(error) && error !== rulesNotChecked)
    .map((error) =>
      report(
        'refused-result',
        'error',
        error.place.path,
        `The API server would refuse this result: ${describeError(error)}`,
      ),
    )
  const pruned = after.pruned
    .filter(({ path }) => isChanged(path) && isWritten(path))
    .map(({ path, known }) => {
      const meant = nearest(String(path.at(-1)), known)
      const message = `The API server would prune \`${formatPath(path)}\`, which the CRD does not declare${didYouMean(meant)}`
      return report('pruned-field', 'warning', path, message)
    })
  const gaps = objectGaps({ admission: after })
    .filter(({ place }) => isChanged(place.path))
    .map((gap) => report('not-checked', 'info', gap.place.path, `A rule of the CRD is ${describeGap(gap)}.`))
  return [...refused, ...pruned, ...gaps].slice(0, MAX_DIAGNOSTICS)
}

/** Checks what the script returns for the user's inputs, and for the full generated one. */
export function checkStoredResults(
  crd: string,
  { operation, text: script }: Source,
  seeds: Seed[],
): { findings: Finding[]; notChecked: Unchecked[] } {
  const passing = seeds.filter(({ run }) => run.results)
  const given = passing.filter(({ origin }) => origin !== 'generated')
  const generated = passing.find(({ origin }) => origin === 'generated')
  const findings = new Map<string, Finding>()
  const notChecked = new Map<string, Unchecked>()
  for (const { args, run, origin, name, samples } of [
    ...given.slice(0, MAX_RESULTS),
    ...(generated ? [generated] : []),
  ]) {
    const { results = {}, returnLine } = run
    const isGuess = origin === 'generated'
    for (const { id, range, ...found } of checkStoredResult({
      crd,
      operation,
      args,
      results,
      script,
      returnLine,
      isGuess,
    })) {
      if (id === 'not-checked')
        notChecked.set(found.message, { id: 'result-not-checked', message: found.message })
      const place = JSON.stringify([id, range])
      if (id === 'not-checked' || !range || findings.has(place)) continue
      const shownBy = { provokedBy: samples ?? samplesOf(args, {}, noSamples), provocation: name }
      findings.set(place, {
        ...found,
        title: catalog[id].title,
        lesson: catalog[id].lesson,
        id,
        range,
        ...shownBy,
      })
    }
  }
  if (given.length > MAX_RESULTS && operations[operation].changesObject) {
    const message = `Only the results of ${MAX_RESULTS} of its ${given.length} inputs were checked against the CRD.`
    notChecked.set(message, { id: 'result-not-checked', message })
  }
  return { findings: [...findings.values()], notChecked: [...notChecked.values()] }
}
