import { childrenOf, type Field, typeOf } from './fields.ts'
import { block, index, listOf, script, type Written } from './lua-text.ts'

/** Fields that a member's controllers fill in, or that its operators flip, by Kubernetes' conventions. */
const memberOwned =
  /^(suspend|paused|clusterIPs?|volumeName|nodeName|providerID(List)?|controlPlaneEndpoint|resourceRefs?|claimRef|caBundle)$/

export const findMemberFields = (spec: Field): string[] =>
  childrenOf(spec)
    // The API server puts a default into the template too, so the template would always have the last word.
    .filter((field) => memberOwned.test(field.name) && typeOf(field) && field.schema?.default === undefined)
    .map(({ name }) => name)

export function writeRetain(memberFields: string[]): Written {
  if (memberFields.length === 0) {
    return { note: 'No spec field looks like one that a member cluster sets, so the template always wins.' }
  }
  const keep = (key: string): string[] =>
    block(`if ${index('desired.spec', key)} == nil then`, [
      `${index('desired.spec', key)} = ${index('observed.spec', key)}`,
    ])
  const body = [
    '-- Guess: what a member cluster sets here stays, unless the template sets it too.',
    ...memberFields.flatMap(keep),
    'return desired',
  ]
  return {
    script: script(block('function Retain(desired, observed)', body)),
    note: `Keeps the member’s ${listOf(memberFields.map((key) => `spec.${key}`))} unless the template sets it.`,
  }
}
