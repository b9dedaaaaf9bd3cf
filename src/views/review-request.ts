import { targetSchema } from '../crd/target-schema.ts'
import { readCustomizations } from '../karmada/customization/read.ts'
import { readRelease } from '../karmada/releases.ts'
import { targetMismatch } from '../karmada/target.ts'
import type { Unchecked } from '../text/diagnostic.ts'
import { type GivenFiles, readGiven } from './given-files.ts'
import { type FileFinding, reviewFiles } from './karmada/review-files.ts'

/** A `crd` alone has its own rules judged. */
export interface ReviewRequest extends GivenFiles {
  customizations?: string
}

export interface ReviewResult {
  /** `path` names the input that a finding's range is in. */
  findings: FileFinding[]
  notChecked: Unchecked[]
}

const inputs = ['customizations', 'samples', 'crd', 'cases', 'bundled'] as const

const refusal = (path: string, message: string): ReviewResult => ({
  findings: [{ id: 'bad-request', severity: 'error', message, path }],
  notChecked: [{ id: 'bad-request', message: 'Nothing was checked.' }],
})

/** What the playground's Problems and `rulepad check` would say. Bad input is a finding. */
export async function review(request: ReviewRequest): Promise<ReviewResult> {
  const notText = inputs.find((name) => typeof (request?.[name] ?? '') !== 'string')
  if (notText) return refusal(notText, `\`${notText}\` must be a string.`)
  const [customizations = '', samples = '', crd = '', cases = '', bundled] = inputs.map(
    (name) => request?.[name] ?? undefined,
  )
  const chosen = readRelease(request?.release || undefined)
  if ('error' in chosen) return refusal('release', chosen.error)

  const { objects, faults, ...given } = readGiven({ samples, crd, cases })
  if (customizations.trim() === '' && crd.trim() !== '') {
    const { reviewAllKinds } = await import('./all-kinds.ts')
    const { crds, findings, notChecked } = reviewAllKinds([
      { path: 'crd', text: crd },
      { path: 'samples', text: samples },
    ])
    const none = crds === 0 && refusal('crd', '`crd` holds no readable CustomResourceDefinition.')
    return {
      findings: [...faults, ...(none ? none.findings : findings)],
      notChecked: none ? none.notChecked : notChecked,
    }
  }

  const reviewed = await reviewFiles({
    files: [{ path: 'customizations', text: customizations, cases: given.cases }],
    crds: [crd],
    objects,
    release: chosen.release,
    bundled,
    webhooks: customizations,
  })
  if (reviewed.customizations === 0 && reviewed.findings.length === 0) {
    return refusal('customizations', '`customizations` holds no ResourceInterpreterCustomization.')
  }

  const targets = readCustomizations(customizations).customizations.map(({ target }) => target)
  const notChecked: Unchecked[] = reviewed.notChecked
  if (crd.trim() && !targets.some((target) => targetSchema(crd, target))) {
    notChecked.push({
      id: 'crd-unused',
      message: '`crd` defines none of the targets, so no schema was used.',
    })
  }
  if (objects.some((object) => targets.every((target) => targetMismatch(target, object)))) {
    notChecked.push({
      id: 'sample-unused',
      message: 'Some of `samples` are of no target kind, and were not used.',
    })
  }
  return { findings: [...reviewed.findings, ...faults], notChecked }
}
