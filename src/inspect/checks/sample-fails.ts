import type { Check } from '../check.ts'
import { failsOnNil } from '../probing/culprit.ts'
import { failureOf } from '../probing/failure.ts'

export const sampleFails: Check = {
  *review(lab) {
    const { origin, run } = lab.given
    if (origin !== 'sample' || run.error?.stage !== 'raised' || failsOnNil(run.error)) return
    for (const sighting of failureOf(lab, lab.given)) yield { ...sighting, certain: true, fix: undefined }
  },
}
