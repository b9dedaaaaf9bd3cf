import type { CasesReview } from '../../../worker/engines/cases.ts'
import { type Answer, useAnswered, useEngine } from '../../store/answers.ts'
import { useWorkspace } from '../../store/workspaces.ts'

/** The verdicts on the workspace's cases, in their order. */
export function useCasesReview(): Answer<CasesReview> {
  const cases = useWorkspace('karmada', (workspace) => workspace.cases)
  const { target, scripts } = useWorkspace('karmada', (workspace) => workspace.draft)
  // The first result comes before the cases' code is fetched. Names are left out, so renaming reruns nothing.
  const isWanted = useAnswered() && cases.length > 0
  const request = {
    cases: cases.map(({ operation, samples, expected }) => ({ operation, samples, expected })),
    draft: { name: '', target, scripts },
  }
  const answer = useEngine('cases', 'reviewCases', isWanted ? request : undefined, { background: true })
  // After a case is added or deleted, the old verdicts would land on the wrong cases.
  return answer.value && answer.value.verdicts.length !== cases.length ? { stale: true } : answer
}
