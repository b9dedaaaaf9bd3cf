import { readCase } from '../../karmada/cases/read.ts'
import { readCustomizations } from '../../karmada/customization/read.ts'
import type { Target } from '../../karmada/model.ts'
import type { Operation } from '../../karmada/operations.ts'
import { readRelease } from '../../karmada/releases.ts'
import { readDocuments } from '../../kube/documents.ts'
import { isObject } from '../../kube/json.ts'
import { describeDiagnostic, isError, type Unchecked } from '../../text/diagnostic.ts'
import { compareFiles } from './compare-files.ts'
import type { Comparison, Difference } from './comparison.ts'

/** Each input but `release` is the text of a YAML or JSON file. */
export interface CompareRequest {
  /** The old customizations, and the new. One of the two may be empty. */
  before: string
  after: string
  /** Live objects of the target kind. */
  samples?: string
  /** The target's CustomResourceDefinition. */
  crd?: string
  /** Test cases in Karmada's format. Only their inputs are used. */
  cases?: string
  /** Karmada's bundled customizations, which answer where a version has no script. */
  bundled?: string
  /** Such as `1.12`. Absent: the newest. */
  release?: string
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

  const caseFile = readDocuments(request.cases ?? '')
  const cases = caseFile.documents.map(readCase)
  const read = {
    before: readCustomizations(request.before),
    after: readCustomizations(request.after),
    bundled: readCustomizations(request.bundled ?? ''),
    samples: readDocuments(request.samples ?? '', { unwrapLists: true }),
    crd: readDocuments(request.crd ?? ''),
    cases: { diagnostics: [caseFile, ...cases].flatMap(({ diagnostics }) => diagnostics) },
  }
  for (const [name, { diagnostics }] of Object.entries(read)) {
    const error = diagnostics.find(isError)
    if (error) return refusal(`\`${name}\`: ${describeDiagnostic(error)}`)
  }
  const [before, after] = [read.before.customizations, read.after.customizations]
  if (before.length + after.length === 0) {
    return refusal('Neither `before` nor `after` holds a ResourceInterpreterCustomization.')
  }
  const compared = await compareFiles({
    before,
    after,
    cases: cases.flatMap(({ testCase }) => testCase ?? []),
    crds: [request.crd ?? ''],
    objects: read.samples.documents.map(({ value }) => value).filter(isObject),
    bundled: request.bundled ?? '',
    ...release,
  })
  return 'error' in compared ? refusal(compared.error) : resultOf(compared)
}
