import type { Inspection } from '../inspect/check.ts'
import { inspectCustomization } from '../inspect/inspect-customization.ts'
import { zeroFieldsOf } from '../inspect/probing/zero-fields.ts'
import { Source } from '../inspect/source/source.ts'
import { conflictMessage } from '../karmada/customization/admission.ts'
import { applied, findConflicts } from '../karmada/customization/conflicts.ts'
import { positionInFile, scriptPath } from '../karmada/customization/read.ts'
import { objectOf } from '../karmada/inputs/arguments.ts'
import { readSamples } from '../karmada/inputs/samples.ts'
import type { Samples, TestCase } from '../karmada/model.ts'
import { type Operation, operationNames } from '../karmada/operations.ts'
import { targetMismatch } from '../karmada/target.ts'
import type { Args } from '../karmada/types.ts'
import { parse } from '../lua/syntax/parse.ts'
import type { Diagnostic } from '../text/diagnostic.ts'
import type { Range } from '../text/positions.ts'
import { placeOf } from './files.ts'
import type { Filed } from './inputs.ts'

/** The range refers to the file at `path`. */
export interface Problem extends Omit<Diagnostic, 'fix'> {
  path: string
  provokedBy?: Samples
}

const fieldRange = ({ document }: Filed, operation: Operation): Range =>
  document.rangeOf(scriptPath(operation).slice(0, -1), 'key')

/** One `testdata` folder may serve several targets. */
const casesFor = ({ target }: Filed, cases: TestCase[]): (TestCase & { args: Args })[] =>
  cases.flatMap((testCase) => {
    const { args } = readSamples(testCase.operation, testCase.samples)
    const object = args && objectOf(testCase.operation, args)
    return object && !targetMismatch(target, object) ? { ...testCase, args } : []
  })

/** Syntax errors, and the findings of the lints and of the probes on the cases' inputs. */
export function scriptProblems(
  owner: Filed,
  cases: TestCase[],
  options: Pick<Inspection, 'schema' | 'release'>,
): Problem[] {
  const own = casesFor(owner, cases)
  const context = { ...options, keepsZero: zeroFieldsOf(own) }
  return operationNames.flatMap((operation) => {
    const script = owner.scripts[operation]
    if (!script) return []
    const samples = own.filter((each) => each.operation === operation).map((each) => each.samples)
    const { findings, stoppedEarly } = inspectCustomization(owner, operation, samples, context)
    const { script: parsed, error } = parse(script)
    // Other findings concern some objects only. A script without its function works for none.
    const lacksFunction = parsed && !new Source(parsed, operation).entryName
    const problems = findings.map(
      (finding): Omit<Problem, 'path'> =>
        lacksFunction && finding.id === 'bad-return' ? { ...finding, severity: 'error' } : finding,
    )
    if (error) {
      const message = error.hint ? `${error.message}. ${error.hint}` : error.message
      problems.push({ id: 'syntax', severity: 'error', message, range: error.range })
    }
    if (stoppedEarly) {
      const message = 'Some probes were skipped: the inputs are large or the script is slow.'
      problems.push({ id: 'probes-skipped', severity: 'info', message })
    }
    return problems.map(({ range, message, ...problem }) => ({
      ...problem,
      path: owner.path,
      message: `${operation}: ${message}`,
      range: range
        ? {
            start: positionInFile(owner, operation, range.start),
            end: positionInFile(owner, operation, range.end),
          }
        : fieldRange(owner, operation),
    }))
  })
}

/** Each rival after the first gets one problem that points at the first. */
export function conflictProblems(customizations: Filed[]): Problem[] {
  const conflicts = findConflicts(customizations).flatMap(({ operation, rivals: [first, ...others] }) =>
    others.flatMap((rival): Problem[] => {
      if (!first) return []
      const place = placeOf(first.path, fieldRange(first, operation).start)
      const message = `${conflictMessage(operation, first)}, at ${place}`
      return [
        { id: 'conflict', severity: 'error', message, path: rival.path, range: fieldRange(rival, operation) },
      ]
    }),
  )
  const survivors = new Map(
    applied(customizations).map((customization) => [customization.name, customization]),
  )
  const replaced = customizations.flatMap((earlier): Problem[] => {
    const later = survivors.get(earlier.name)
    if (!later || later === earlier || !earlier.name) return []
    const nameRange = ({ document }: Filed): Range => document.rangeOf(['metadata', 'name'])
    const place = placeOf(later.path, nameRange(later).start)
    const message = `The customization at ${place} is also named ${earlier.name}, and applying it replaces this one.`
    return [
      { id: 'duplicate-name', severity: 'warning', message, path: earlier.path, range: nameRange(earlier) },
    ]
  })
  return [...conflicts, ...replaced]
}
