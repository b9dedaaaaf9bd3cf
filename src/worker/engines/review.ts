import { type KarmadaReview, review as reviewWorkspace } from '../../views/karmada/review.ts'
import type { Finding } from '../../views/review.ts'
import { type KarmadaWorkspace, typedSamples } from '../../workspace/workspace.ts'

export interface PageReview extends KarmadaReview {
  /** There is no script and nothing is wrong, which is no reason to say that all is well. */
  isBlank: boolean
}

/** The review of a workspace that is still being filled in. Export judges it as it stands. */
export async function review(workspace: KarmadaWorkspace): Promise<PageReview> {
  const { name, target, scripts } = workspace.draft
  const reviewed = await reviewWorkspace(workspace)
  const isUnnamed = !name && !target.apiVersion && !target.kind
  const asksForTarget = ({ id }: Finding): boolean =>
    isUnnamed && (id === 'invalid-name' || id === 'empty-target')
  // Where one object stands in for the other, its faults are listed once, in the pane that has it.
  const isInStandIn = ({ place, operation }: Finding): boolean =>
    (place === 'desired' || place === 'observed') &&
    operation !== undefined &&
    !typedSamples(workspace, operation)[place].trim()
  const findings = reviewed.findings.filter((finding) => !asksForTarget(finding) && !isInStandIn(finding))
  const noTarget = {
    id: 'empty-target',
    message: 'There is no target yet. Paste an object, or type its apiVersion and kind.',
  }
  return {
    ...reviewed,
    findings,
    notChecked: isUnnamed ? [noTarget, ...reviewed.notChecked] : reviewed.notChecked,
    isBlank: findings.length === 0 && Object.values(scripts).every((script) => !script.trim()),
  }
}
