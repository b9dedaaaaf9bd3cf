import { readCustomizations } from '../../karmada/customization/read.ts'
import { readInput } from '../../kube/input.ts'
import { titleOf } from '../../kube/objects.ts'
import { policyRole } from '../../policy/kinds.ts'
import type { TextFile } from '../../text/diagnostic.ts'
import { listed } from '../../text/words.ts'
import type { Host } from '../host.ts'
import type { Gap, Located } from '../read/files.ts'
import { mayHoldObjects, mayHoldPolicies } from '../render/inputs.ts'

export interface PoliciesReview {
  policies: number
  findings: Located[]
  notChecked: Gap[]
}

function namedAsUnchecked({ path, text }: TextFile): Gap[] {
  const { policies } = readInput(text, { policies: policyRole }).used
  const names = listed(
    policies.map(({ value }) => titleOf(value)),
    3,
  )
  const message = `${names}. To judge policies, add --all-kinds.`
  return policies[0] ? [{ id: 'policy-not-checked', message, path, range: policies[0].range }] : []
}

/** `known` are the findings of the other reviews, which read some of the same files. */
export async function reviewPoliciesIn(
  files: TextFile[],
  {
    isAsked,
    known,
    bundled = '',
    release,
  }: { isAsked: boolean; known: Located[]; bundled?: string; release?: string },
  host: Host,
): Promise<PoliciesReview> {
  const holders = files.filter(mayHoldPolicies)
  if (!isAsked || !holders[0])
    return { policies: 0, findings: [], notChecked: holders.flatMap(namedAsUnchecked) }
  const { readResources } = await import('../../policy/resources.ts')
  const { reviewPolicies } = await import('../../views/policies/review.ts')
  const resources = readResources(files.filter(mayHoldObjects), release)
  const all = [...resources.propagation, ...resources.overrides, ...resources.refused]
  const isNew = ({ path, id, range }: Located): boolean =>
    !known.some(
      (each) => each.path === path && each.id === id && each.range?.start.line === range?.start.line,
    )
  const ofFiles = resources.diagnostics.filter(isNew)
  const isInHolder = ({ path }: Located): boolean => holders.some((holder) => holder.path === path)
  if (!all[0]) return { policies: 0, findings: ofFiles.filter(isInHolder), notChecked: [] }

  const { findings, notChecked } = await reviewPolicies(resources, {
    release,
    bundled: readCustomizations(bundled).customizations,
    onProgress: (done, total) => host.progress?.(`${Math.floor(done)} of ${total} templates`),
  })
  const { path } = all[0].origin
  return {
    policies: all.length,
    findings: [...ofFiles.filter(isInHolder), ...findings],
    notChecked: [
      ...notChecked.map((gap) => ({ ...gap, path })),
      ...ofFiles.filter((each) => !isInHolder(each)),
    ],
  }
}
