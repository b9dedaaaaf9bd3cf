import { workspaceOf } from '../../views/folder/workspace.ts'
import { review } from '../../views/karmada/review.ts'

export { changedFiles } from '../../views/folder/changed-files.ts'
export { listEntries } from '../../views/folder/entries.ts'
export { successorOf, workspaceOf } from '../../views/folder/workspace.ts'

export interface Summary {
  errors: number
  warnings: number
  notChecked: number
  cases: number
  passed: number
}

export async function summaryOf(request: Parameters<typeof workspaceOf>[0]): Promise<Summary | undefined> {
  const workspace = workspaceOf(request)
  if (!workspace) return undefined
  const { findings, notChecked, cases } = await review(workspace)
  const count = (wanted: string): number => findings.filter(({ severity }) => severity === wanted).length
  const passed = cases.verdicts.filter(({ status }) => status === 'passed').length
  return {
    errors: count('error'),
    warnings: count('warning'),
    notChecked: notChecked.length,
    cases: workspace.cases.length,
    passed,
  }
}
