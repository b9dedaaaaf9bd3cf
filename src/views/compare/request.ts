import type { Target } from '../../karmada/model.ts'
import type { Operation } from '../../karmada/operations.ts'
import type { Unchecked } from '../../text/diagnostic.ts'
import { type Remarks, readRequest } from '../describe/known.ts'
import type { GivenFiles } from '../given-files.ts'
import { compareFiles } from './compare-files.ts'
import type { Comparison, Difference } from './comparison.ts'

/** Of the cases, only the inputs are used. */
export interface CompareRequest extends GivenFiles {
  /** The old customizations, and the new. One of the two may be empty. */
  before: string
  after: string
}

export interface CompareResult extends Remarks {
  /** One for each changed behaviour, those on the user's own inputs first. */
  differences: Difference[]
  /** Every operation that has a script in either version. */
  operations: Omit<Comparison, 'differences' | 'notChecked'>[]
  notChecked: (Unchecked & { target?: Target; operation?: Operation })[]
  /** Why nothing was compared. */
  error?: string
}

export const resultOf = (comparisons: Comparison[]): CompareResult => ({
  differences: comparisons.flatMap(({ differences }) => differences),
  operations: comparisons.map(({ differences: _, notChecked: __, ...rest }) => rest),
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
  const read = readRequest(request, ['before', 'after'])
  if ('error' in read) return refusal(read.error)
  const [before = [], after = []] = read.customizations
  if (before.length + after.length === 0) {
    return refusal('Neither `before` nor `after` holds a ResourceInterpreterCustomization.')
  }
  const compared = await compareFiles({ ...read.known, before, after })
  if ('error' in compared) return refusal(compared.error)
  const result = resultOf(compared)
  return { ...read.remarks, ...result, notChecked: [...read.remarks.notChecked, ...result.notChecked] }
}
