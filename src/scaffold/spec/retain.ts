import { listedAsCode } from '../../text/words.ts'
import { type Choices, type Decision, decide } from '../decisions.ts'
import { childrenOf, typeOf } from '../fields.ts'
import { block, index, script, type Written, when } from '../lua-text.ts'
import type { Resource } from '../resource.ts'

/**
 * Fields that a member's controllers fill in, by Kubernetes' conventions. A switch such as `paused` is not one:
 * once the template had set it, the member's value would be kept for good.
 */
const assigned =
  /^(clusterIPs?|volumeName|nodeName|providerID(List)?|controlPlaneEndpoint|resourceRefs?|claimRef|caBundle)$/

export interface Retained {
  keys: string[]
  decisions: Decision[]
}

export function findRetained({ spec }: Resource, choices: Choices): Retained {
  const keys = childrenOf(spec)
    // The API server puts a default into the template too, so the template would always have the last word.
    .filter((field) => assigned.test(field.name) && typeOf(field) && field.schema?.default === undefined)
    .map(({ name }) => name)
  const options = ['is assigned by each member', 'is the template’s'] as const
  const decisions = keys.map((key) => decide(choices, 'Retain', `\`spec.${key}\``, options, options[0]))
  return { keys: keys.filter((_, i) => decisions[i]?.chosen === options[0]), decisions }
}

export function writeRetain({ keys }: Retained, { hasStatusSubresource, status }: Resource): Written {
  // Without the subresource, each update would erase the member's status.
  const keepsStatus = !hasStatusSubresource && typeOf(status) !== undefined
  if (keys.length === 0 && !keepsStatus) {
    return {
      note: 'No spec field looks like one that a member cluster assigns, so the template always wins.',
    }
  }
  const keep = (key: string): string[] =>
    block(`if ${index('desired.spec', key)} == nil then`, [
      `${index('desired.spec', key)} = ${index('observed.spec', key)}`,
    ])
  const body = [
    ...when(keys.length > 0, '-- Guess: each member assigns these, unless the template does.'),
    ...keys.flatMap(keep),
    ...when(keepsStatus, 'desired.status = observed.status'),
    'return desired',
  ]
  return {
    script: script(block('function Retain(desired, observed)', body)),
    note: `Keeps the member’s ${listedAsCode([...keys.map((key) => `spec.${key}`), ...when(keepsStatus, 'status')], 6)}.`,
  }
}
