import { readCustomizations } from '../../karmada/customization/read.ts'
import type { Target } from '../../karmada/model.ts'
import type { Operation } from '../../karmada/operations.ts'
import { readRelease } from '../../karmada/releases.ts'
import { describeDiagnostic, isError, type Unchecked } from '../../text/diagnostic.ts'
import { type GivenFiles, readGiven } from '../given-files.ts'
import { compareFiles } from './compare-files.ts'
import type { Comparison, Difference } from './comparison.ts'

/** Of the cases, only the inputs are used. */
export interface CompareRequest extends GivenFiles {
  /** The old customizations, and the new. One of the two may be empty. */
  before: string
  after: string
}

export interface CompareResult {
  /** At most one for each target and operation. */
  differences: Difference[]
  /** Every operation that has a script in either version. */
  operations: Omit<Comparison, 'difference' | 'notChecked'>[]
  notChecked: (Unchecked & { target?: Target; operation?: Operation })[]
  /** Why nothing was compared. */
  error?: string
}

export const resultOf = (comparisons: Comparison[]): CompareResult => ({
  differences: comparisons.flatMap(({ difference }) => difference ?? []),
  operations: comparisons.map(({ difference: _, notChecked: __, ...rest }) => rest),
  notChecked: comparisons.flatMap(({ target, operation, notChecked }) =>
    notChecked.map((gap) => ({ ...gap, target, operation })),
  ),
})

const refusal = (error: string): CompareResult => ({
  ...resultOf([]),
  notChecked: [{ id: 'bad-request', message: 'Nothing was compared.' }],
  error,
})

/** Looks for inputs on which two versions answer differently. Bad input gives `error`. */
export async function compare(request: CompareRequest): Promise<CompareResult> {
  const notText =
    (['before', 'after'] as const).find((name) => typeof request?.[name] !== 'string') ??
    (['samples', 'crd', 'cases', 'bundled'] as const).find(
      (name) => typeof (request[name] ?? '') !== 'string',
    )
  if (notText) return refusal(`\`${notText}\` must be a string of YAML or JSON.`)
  const release = readRelease(request.release ?? undefined)
  if ('error' in release) return refusal(release.error)

  const { objects, cases, faults } = readGiven(request)
  const read = {
    before: readCustomizations(request.before),
    after: readCustomizations(request.after),
    bundled: readCustomizations(request.bundled ?? ''),
  }
  const error = [
    ...Object.entries(read).flatMap(([path, { diagnostics }]) =>
      diagnostics.map((each) => ({ ...each, path })),
    ),
    ...faults,
  ].find(isError)
  if (error) return refusal(`\`${error.path}\`: ${describeDiagnostic(error)}`)
  const [before, after] = [read.before.customizations, read.after.customizations]
  if (before.length + after.length === 0) {
    return refusal('Neither `before` nor `after` holds a ResourceInterpreterCustomization.')
  }
  const compared = await compareFiles({
    before,
    after,
    cases,
    crds: [request.crd ?? ''],
    objects,
    bundled: request.bundled ?? '',
    ...release,
  })
  return 'error' in compared ? refusal(compared.error) : resultOf(compared)
}
