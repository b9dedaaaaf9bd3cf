import { type Verdict, verdictOf } from '../../text/verdict.ts'
import type { EntryIn } from '../../views/folder/entries.ts'
import { workspaceOf } from '../../views/folder/workspace.ts'
import { review } from '../../views/karmada/review.ts'

export { changedFiles } from '../../views/folder/changed-files.ts'
export { listEntries } from '../../views/folder/entries.ts'
export { successorOf, workspaceOf } from '../../views/folder/workspace.ts'

export interface Summary {
  verdict: Verdict
  cases: number
  passed: number
}

export async function summaryOf(request: EntryIn): Promise<Summary | undefined> {
  const workspace = workspaceOf(request)
  if (!workspace) return undefined
  const reviewed = await review(workspace)
  const passed = reviewed.cases.verdicts.filter(({ status }) => status === 'passed').length
  return { verdict: verdictOf(reviewed), cases: workspace.cases.length, passed }
}
