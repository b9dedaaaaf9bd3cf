import { applied } from '../../karmada/customization/conflicts.ts'
import type { Draft, Target } from '../../karmada/model.ts'
import type { Operation } from '../../karmada/operations.ts'
import type { Unchecked } from '../../text/diagnostic.ts'
import type { GivenFiles } from '../given-files.ts'
import { type DescribedRow, type Description, describeScript } from './description.ts'
import { type Known, knownAbout, type Remarks, readRequest } from './known.ts'
import { describedOperations } from './words.ts'

/** Of the cases, only the inputs are used. */
export interface DescribeRequest extends GivenFiles {
  customizations: string
}

export interface DescribeResult extends Remarks {
  rows: DescribedRow[]
  notChecked: (Unchecked & { target?: Target; operation?: Operation })[]
  /** Why nothing was described. */
  error?: string
}

export async function describeDrafts<Own extends Draft>(
  drafts: readonly Own[],
  known: Known,
): Promise<(Description & { draft: Own })[]> {
  const descriptions: (Description & { draft: Own })[] = []
  for (const draft of drafts) {
    const context = {
      ...knownAbout(draft.target, known),
      draft,
      installed: applied(drafts).filter((other) => other !== draft),
    }
    for (const operation of describedOperations(draft)) {
      known.onProgress?.(`${draft.target.kind} ${operation}`)
      descriptions.push({ ...(await describeScript(context, operation)), draft })
    }
  }
  return descriptions
}

export const describeResultOf = (descriptions: Description[]): DescribeResult => ({
  rows: descriptions.flatMap(({ rows }) => rows),
  notChecked: descriptions.flatMap(({ target, operation, notChecked }) =>
    notChecked.map((gap) => ({ ...gap, target, operation })),
  ),
})

const refusal = (error: string): DescribeResult => ({
  rows: [],
  notChecked: [{ id: 'bad-request', message: 'Nothing was described.' }],
  error,
})

/** Says what each script does, by running it. Bad input gives `error`. */
export async function describe(request: DescribeRequest): Promise<DescribeResult> {
  const read = readRequest(request, ['customizations'])
  if ('error' in read) return refusal(read.error)
  const drafts = read.customizations.flat()
  if (drafts.length === 0) return refusal('`customizations` holds no ResourceInterpreterCustomization.')
  const { rows, notChecked } = describeResultOf(await describeDrafts(drafts, read.known))
  return { ...read.remarks, rows, notChecked: [...read.remarks.notChecked, ...notChecked] }
}
