import type { Draft, TestCase } from '../../karmada/model.ts'
import type { JsonObject } from '../../kube/json.ts'
import type { Review } from '../review.ts'
import { keptWorkspace, ownerOf } from './kept.ts'
import { review } from './review.ts'

/** All that the review of one customization in a folder takes. It is plain data, so that a thread can be given it. */
export interface KeptJob {
  draft: Draft
  /** The customizations of its target. */
  peers: Draft[]
  /** Those kept beside it, which may also serve others. */
  cases: TestCase[]
  objects: JsonObject[]
  isBundled: boolean
  /** The same object in each job, so that a thread's copy of the jobs holds these texts once. */
  shared: { crds: string[]; release?: string; bundled?: string; webhooks: string; withoutFixes?: boolean }
}

export const failedReview = ({ draft }: KeptJob, reason: string): Review => ({
  findings: [],
  notChecked: [{ id: 'review-failed', message: `Rulepad failed while reviewing ${draft.name}: ${reason}` }],
})

/** A fault of Rulepad's own in one customization must not cost the others their report. */
export async function reviewKept(job: KeptJob): Promise<Review> {
  const { draft, peers, objects, isBundled } = job
  const { crds, release, bundled, webhooks, withoutFixes } = job.shared
  try {
    const cases = job.cases.filter((testCase) => ownerOf(testCase, [draft, ...peers]) === draft)
    const workspace = keptWorkspace(draft, cases, { crds, isBundled })
    const { findings, notChecked } = await review(
      { ...workspace, release, bundled: workspace.bundled ?? bundled, installed: webhooks },
      { installed: { drafts: peers, diagnostics: [] }, objects, everyCase: true, withoutFixes },
    )
    return { findings, notChecked }
  } catch (error) {
    return failedReview(job, String(error))
  }
}
