import { type Choices, decide, IGNORE, type Written } from '../decisions.ts'
import { allNamed, idOf, named } from '../fields.ts'
import type { Kind } from '../kind.ts'
import { block, index, script, when } from '../lua/text.ts'

/**
 * Fields that a member's controllers fill in, by Kubernetes' conventions. A switch such as `paused` is not one:
 * once the template had set it, the member's value would be kept for good.
 */
const assigned =
  /^(clusterIPs?|volumeName|nodeName|providerID(List)?|controlPlaneEndpoint|resourceRefs?|claimRef|caBundle)$/

export function writeRetain({ spec, status, hasStatusSubresource }: Kind, choices: Choices): Written {
  // The API server puts a default into the template too, so the template would always have the last word.
  const fields = spec
    .children()
    .filter((field) => assigned.test(field.key) && field.schema?.default === undefined)
  const decisions = fields.map((field) =>
    decide(choices, {
      id: `retain:${idOf(field)}`,
      topic: 'Retain',
      subject: named(field),
      labels: { member: 'is assigned by each member', [IGNORE]: 'is the template’s' },
      guess: 'member',
    }),
  )
  const kept = fields.filter((_, position) => decisions[position]?.chosen !== IGNORE)
  // Without the subresource, each update would erase the member's status.
  const keepsStatus = !hasStatusSubresource && status.shownType !== undefined
  if (kept.length === 0 && !keepsStatus)
    return { note: 'No spec field is assigned by a member cluster, so the template always wins.', decisions }

  const keep = (key: string): string[] =>
    block(`if ${index('desired.spec', key)} == nil then`, [
      `${index('desired.spec', key)} = ${index('observed.spec', key)}`,
    ])
  const body = [
    ...when(kept.length > 0, '-- Guess: each member assigns these, unless the template does.'),
    ...kept.flatMap(({ key }) => keep(key)),
    ...when(keepsStatus, 'desired.status = observed.status'),
    'return desired',
  ]
  return {
    script: script(block('function Retain(desired, observed)', body)),
    note: `Keeps the member’s ${allNamed(keepsStatus ? [...kept, status] : kept)}.`,
    decisions,
  }
}
