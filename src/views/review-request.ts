import { targetSchema } from '../crd/target-schema.ts'
import { readCase } from '../karmada/cases/read.ts'
import { readCustomizations } from '../karmada/customization/read.ts'
import { readRelease } from '../karmada/releases.ts'
import { targetMismatch } from '../karmada/target.ts'
import { readDocuments } from '../kube/documents.ts'
import { isObject } from '../kube/json.ts'
import type { Diagnostic, Unchecked } from '../text/diagnostic.ts'
import { type FileFinding, reviewFiles } from './karmada/review-files.ts'

/** Each input but `release` is the text of a YAML or JSON file. */
export interface ReviewRequest {
  customizations?: string
  /** Live objects of the target kind. */
  samples?: string
  /** The target's CustomResourceDefinition. Alone, it has its own rules judged. */
  crd?: string
  /** Test cases in Karmada's format. */
  cases?: string
  /** Karmada's bundled customization of the target, which answers the operations that are unset. */
  bundled?: string
  /** The Karmada minor release, such as `1.12`. Absent: the newest. */
  release?: string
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

  const read = {
    samples: readDocuments(samples, { unwrapLists: true }),
    crd: readDocuments(crd),
    cases: readDocuments(cases),
  }
  const at =
    (path: string) =>
    (diagnostic: Diagnostic): FileFinding => ({ ...diagnostic, path })
  const unreadable = Object.entries(read).flatMap(([path, { diagnostics }]) => diagnostics.map(at(path)))
  if (customizations.trim() === '' && crd.trim() !== '') {
    const { reviewAllKinds } = await import('./all-kinds.ts')
    const { crds, findings, notChecked } = reviewAllKinds([
      { path: 'crd', text: crd },
      { path: 'samples', text: samples },
    ])
    const none = crds === 0 && refusal('crd', '`crd` holds no readable CustomResourceDefinition.')
    return {
      findings: [...unreadable, ...(none ? none.findings : findings)],
      notChecked: none ? none.notChecked : notChecked,
    }
  }

  const readCases = read.cases.documents.map(readCase)
  const objects = read.samples.documents.map(({ value }) => value).filter(isObject)
  const reviewed = await reviewFiles({
    files: [
      {
        path: 'customizations',
        text: customizations,
        cases: readCases.flatMap(({ testCase }) => testCase ?? []),
      },
    ],
    crds: [crd],
    objects,
    release: chosen.release,
    bundled,
    webhooks: customizations,
  })
  if (reviewed.customizations === 0 && reviewed.findings.length === 0) {
    return refusal('customizations', '`customizations` holds no ResourceInterpreterCustomization.')
  }

  const findings = [
    ...reviewed.findings,
    ...unreadable,
    ...readCases.flatMap(({ diagnostics }) => diagnostics.map(at('cases'))),
  ]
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
  return { findings, notChecked }
}
