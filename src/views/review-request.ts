import { targetSchema } from '../crd/target-schema.ts'
import { readCustomizations } from '../karmada/customization/read.ts'
import { readRelease } from '../karmada/releases.ts'
import type { Unchecked } from '../text/diagnostic.ts'
import { accountOf } from '../text/verdict.ts'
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

async function reviewCrd(crd: string, samples: string, cases: string): Promise<ReviewResult> {
  const [{ reviewAllKinds }, { unjudged }] = await Promise.all([
    import('./all-kinds.ts'),
    import('./unjudged.ts'),
  ])
  const files = [
    { path: 'crd', text: crd },
    { path: 'samples', text: samples },
  ]
  const { faults } = readGiven({ samples, crd, cases })
  const { crds, ...judged } = reviewAllKinds(files)
  const { findings, notChecked } =
    crds === 0 ? refusal('crd', '`crd` holds no readable CustomResourceDefinition.') : judged
  return {
    findings: [...faults, ...findings],
    notChecked: [...notChecked, ...unjudged(files, false).notChecked],
  }
}

/** What the playground's Problems and `rulepad check` would say. Bad input is a finding. */
export async function review(request: ReviewRequest): Promise<ReviewResult> {
  const notText = inputs.find((name) => typeof (request?.[name] ?? '') !== 'string')
  if (notText) return refusal(notText, `\`${notText}\` must be a string.`)
  const [customizations = '', samples = '', crd = '', cases = '', bundled] = inputs.map(
    (name) => request?.[name] ?? undefined,
  )
  const chosen = readRelease(request?.release || undefined)
  if ('error' in chosen) return refusal('release', chosen.error)

  if (customizations.trim() === '' && crd.trim() !== '') return reviewCrd(crd, samples, cases)

  const read = readCustomizations(customizations)
  const targets = read.customizations.map(({ target }) => target)
  const { objects, faults, ...given } = readGiven({ samples, crd, cases }, targets)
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

  const passedOver = accountOf({ customizations: read }).notChecked
  const notChecked: Unchecked[] = [...reviewed.notChecked, ...passedOver, ...given.notChecked]
  if (crd.trim() && !targets.some((target) => targetSchema(crd, target))) {
    notChecked.push({
      id: 'crd-unused',
      message: '`crd` defines none of the targets, so no schema was used.',
    })
  }
  return { findings: [...reviewed.findings, ...faults], notChecked }
}
