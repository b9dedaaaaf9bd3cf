import { child, type Field, itemsOf, texts, typeOf, wordsOf } from './fields.ts'
import type { Resource } from './resource.ts'
import { isBadWord, isGoodWord, runsToCompletion, valuesMentioned } from './vocabulary.ts'

/** `sample`: chosen among the words that the input shows. `usual`: it shows no healthy one. */
export type Source = 'certain' | 'sample' | 'usual'

export interface ConditionSignal {
  field: Field
  /** Each entry must have one of its types True. */
  required: string[][]
  forbidden: string[]
  source: Source
}

export const isConditionList = (field: Field): boolean =>
  field.name === 'conditions' &&
  typeOf(field) === 'array' &&
  typeOf(child(itemsOf(field), 'type')) === 'string'

/** Types that speak for the whole object, best first. */
export const summaryTypes = ['Ready', 'Available', 'Healthy', 'Established', 'Programmed', 'Active']
/** Types that say the latest spec was acted on. */
const syncTypes = ['Synced', 'Reconciled', 'Accepted', 'ResolvedRefs', 'Installed', 'Valid']
const finishedTypes = ['Succeeded', 'Complete', 'Completed', 'Finished']

function conditionTypes(field: Field, { printedConditions }: Resource): string[] {
  const type = child(itemsOf(field), 'type')
  // metav1.Condition's own description names Available as an example, for every kind.
  const descriptions = [field, type]
    .map(({ schema }) => schema?.description)
    .filter((text) => !text?.includes('CamelCase'))
  const mentioned = type.values.length > 0 ? [] : valuesMentioned(descriptions.join('\n'))
  const documented = mentioned.filter(
    (word) => wordsOf(word).length <= 2 && (isGoodWord(word) || isBadWord(word)),
  )
  return [
    ...new Set([...texts(type.values), ...printedConditions, ...texts(type.schema?.enum), ...documented]),
  ]
}

export function conditionSignal(field: Field, resource: Resource): ConditionSignal {
  const types = conditionTypes(field, resource)
  const forbidden = types.filter((type) => isBadWord(type) && wordsOf(type).length <= 2).slice(0, 3)
  const signal = (required: string[][], source: Source = 'sample'): ConditionSignal => ({
    field,
    required,
    forbidden,
    source,
  })
  const summary = summaryTypes.find((type) => types.includes(type))
  const finished = finishedTypes.find((type) => types.includes(type))
  if (
    summary !== 'Ready' &&
    runsToCompletion(resource.target.kind) &&
    (finished || types.includes('Running'))
  ) {
    return signal([['Running', finished ?? 'Succeeded']])
  }
  const synced = syncTypes.filter((type) => types.includes(type))
  const each = (chosen: string[]): string[][] => chosen.slice(0, 6).map((type) => [type])
  if (summary) return signal(each([summary, ...synced]), summary === 'Ready' ? 'certain' : 'sample')
  const positive = types.filter(isGoodWord)
  const ofParts = positive.filter((type) => /(ready|healthy|available)$/i.test(type))
  if (ofParts.length > 0) return signal(each(ofParts))
  // A long list is a sequence of steps, which differs between runs; only its end says much.
  return signal(each(finished ? [finished] : positive.length > 3 ? positive.slice(-1) : positive))
}
