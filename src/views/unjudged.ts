import { readCrds } from '../crd/read-crds.ts'
import { customizationRole, webhookRole } from '../karmada/customization/read.ts'
import { inWords, type Role, readInput } from '../kube/input.ts'
import { groupOf } from '../kube/objects.ts'
import { GROUP } from '../placement/model.ts'
import { kinds as placementKinds } from '../placement/schemas.ts'
import { POLICY_GROUP, policyKinds } from '../policy/kinds.ts'
import { type Diagnostic, isError, type TextFile, type Unchecked } from '../text/diagnostic.ts'
import type { Range } from '../text/positions.ts'
import type { Account } from '../text/verdict.ts'
import { crdRole } from './given-files.ts'

/** One role for each API group that is judged, with those that the CRDs among the files define. */
function judgedRoles(files: TextFile[]): Role[] {
  const defined = new Map<string, string[]>()
  for (const { text } of files.filter((file) => file.text.includes('CustomResourceDefinition'))) {
    for (const { group = '', names } of readCrds(text).crds.flatMap(
      ({ definition }) => definition.spec ?? [],
    ))
      defined.set(group, [...(defined.get(group) ?? []), names?.kind ?? ''])
  }
  return [
    customizationRole,
    webhookRole,
    crdRole,
    { kinds: Object.keys(placementKinds), group: GROUP },
    { kinds: policyKinds, group: POLICY_GROUP },
    ...[...defined].map(([group, kinds]) => ({ kinds, group })),
  ]
}

/**
 * What a review of all kinds cannot have seen: a file that cannot be read, a fragment, a misspelt kind. A
 * repository is full of other manifests, so with `expectsOthers` those are named only if their API group is judged.
 */
export function unjudged(
  files: TextFile[],
  expectsOthers: boolean,
): Account<Diagnostic & { path: string }, Unchecked & { path: string; range?: Range }> {
  const roles = judgedRoles(files)
  const groups = roles.flatMap(({ group }) => group || [])
  const account: ReturnType<typeof unjudged> = { findings: [], notChecked: [] }
  for (const { path, text } of files) {
    const { diagnostics, passedOver } = readInput(text, Object.fromEntries(roles.entries()))
    const isJudged =
      groups.some((group) => text.includes(group)) || /\b(CustomResourceDefinition|Placement)\b/.test(text)
    const [fault] = diagnostics.filter(isError)
    // A chart's values may name a group and be no Kubernetes object.
    if (fault && isJudged && fault.id !== 'not-an-object') account.findings.push({ ...fault, path })
    const strangers = passedOver.filter(({ value }) => !expectsOthers || groups.includes(groupOf(value)))
    for (const gap of [fault ?? [], inWords(strangers)].flat()) account.notChecked.push({ ...gap, path })
  }
  return account
}
