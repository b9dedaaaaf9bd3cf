import { getIn, type Json, textAt } from '../../kube/json.ts'
import type { Field } from '../../resource/field.ts'
import { EACH } from '../../resource/steps.ts'
import {
  hasFaultStem,
  soundsFailed,
  soundsFinished,
  soundsUnwell,
  soundsWell,
  wordsOf,
} from '../../resource/vocabulary.ts'
import { idOf, isInteger, named, texts } from '../fields.ts'
import type { Kind } from '../kind.ts'
import { quote } from '../lua/text.ts'
import { type Clue, isCurrent, isTop, ranks, unnegated, valuesMentioned } from './clue.ts'

/** Types that speak for the whole object, best first. */
const summaryTypes = ['Ready', 'Available', 'Healthy', 'Established', 'Programmed', 'Active']
/** Types that may be missing or Unknown for a while, but are False only after a failure. */
const outcomeTypes = ['Synced', 'Reconciled', 'Accepted', 'ResolvedRefs', 'Installed', 'Valid', 'Succeeded']
const MAX_TYPES = 16

export const isConditionList = (field: Field): boolean =>
  field.isConditionList && ['type', 'status'].every((key) => field.at([EACH, key]).shownType)

export function conditionTypes(list: Field, { printedConditions }: Kind): string[] {
  const type = list.at([EACH, 'type'])
  // metav1.Condition's own description names Available as an example, for every kind.
  const descriptions = [list, type]
    .map(({ schema }) => schema?.description)
    .filter((text) => !text?.includes('CamelCase'))
  const documented = valuesMentioned(descriptions.join('\n')).filter(
    (word) => wordsOf(word).length <= 2 && (soundsWell(word) || soundsFailed(word)),
  )
  const all = [
    ...texts(type.seen),
    ...(isTop(list) ? printedConditions : []),
    ...texts(type.schema?.enum),
    ...documented,
  ]
  return [...new Set(all.flatMap((name) => [unnegated(name), name]))].slice(0, MAX_TYPES)
}

export const isSeenTrue = (list: Field, type: string): boolean =>
  list.child(EACH).seen.some((each) => textAt(each, 'type') === type && textAt(each, 'status') === 'True')

/** What the Lua helper `hasFault` looks for. */
const tellsOfFault = (condition: Json): boolean =>
  hasFaultStem(textAt(condition, 'type'))
    ? getIn(condition, ['status']) === 'True'
    : hasFaultStem(textAt(condition, 'reason'))

function clueFor(list: Field, type: string, { generation }: Kind): Clue {
  const found = (value: string): string => `condition(${value}, ${quote(type)})`
  // YAML reads an unquoted True as a boolean, and some controllers write one.
  const hasBooleans = list.at([EACH, 'status']).seen.some((value) => typeof value === 'boolean')
  const compared = (operator: string, status: string) => (value: string) =>
    hasBooleans
      ? `tostring(${found(value)}.status):lower() ${operator} "${status.toLowerCase()}"`
      : `${found(value)}.status ${operator} "${status}"`
  const [id, subject] = [`${idOf(list)}.${type}`, `\`${type}\` in ${named(list)}`]
  const own = list.child(EACH).seen.filter((each) => textAt(each, 'type') === type)
  const tracked = list.at([EACH, 'observedGeneration'])
  const isTracked =
    list.seen.length > 0 ? own.length > 0 && own.every((each) => getIn(each, ['observedGeneration'])) : true
  const follower: Clue = {
    id: `${id}.observedGeneration`,
    subject: `The generation of ${subject}`,
    field: list,
    checks: isCurrent(tracked, (value) => `${found(value)}.observedGeneration`),
    beside: 'current',
  }
  return {
    id,
    subject,
    field: list,
    checks: {
      true: { test: compared('==', 'True'), needsField: true },
      'not-false': { test: compared('~=', 'False') },
      'not-true': { test: compared('~=', 'True') },
    },
    follower: !generation && isTracked && isInteger(tracked) ? follower : undefined,
  }
}

/** How a type of condition counts, beside the others of its list. */
function roleOf(list: Field, type: string, types: string[]): Partial<Clue> {
  if (soundsFailed(type)) {
    // A warning or the like that the object carries is no proof of ill health.
    const isCarried = isSeenTrue(list, type) && /warn|partial|missing/i.test(type)
    return (hasFaultStem(type) ? types.includes('Ready') : !isCarried) ? { beside: 'not-true' } : {}
  }
  if (type === 'Succeeded') return { beside: 'not-false' }
  // A job is healthy before and after it finishes, or failover would move it.
  if (soundsFinished(type) || type === 'Running') return {}
  const isDone =
    /ed$/.test(type) && !soundsUnwell(type) && !/terminat|delet|block|deprecat|limit|throttl/i.test(type)
  if (hasFaultStem(type) || (!soundsWell(type) && !isDone)) return {}

  const summary = summaryTypes.indexOf(type)
  const isEarlyStep = !soundsWell(type) || /(scheduled|initialized|created|admitted)$/i.test(type)
  // A list of steps differs between runs, and only its end says much.
  const vagueness = /(ready|healthy|available)$/i.test(type) ? 0 : isEarlyStep ? 0.8 : 0.4
  const stepRank = ranks.condition + vagueness - types.indexOf(type) / 100
  const hasSummary = summaryTypes.some((each) => types.includes(each))
  const counts = outcomeTypes.includes(type) || (isTop(list) && !hasSummary && soundsWell(type))
  return {
    rank: summary === 0 ? ranks.ready : summary > 0 ? ranks.summary + summary / 10 : stepRank,
    beside: counts ? 'not-false' : undefined,
    isSummedUp: !outcomeTypes.includes(type),
  }
}

export const faultClue = (list: Field): Clue => ({
  id: idOf(list),
  subject: named(list),
  field: list,
  checks: { 'no-fault': { test: (value) => `not hasFault(${value})` } },
  beside: isTop(list) || list.seen.length > 0 ? 'no-fault' : undefined,
  isSummedUp: !list.child(EACH).seen.some(tellsOfFault),
})

export function conditionClues(list: Field, kind: Kind): Clue[] {
  const types = conditionTypes(list, kind)
  // Without a live object, only a summary that the CRD prints or lists is sure to be written.
  const isSure = (type: string): boolean =>
    list.seen.length > 0 ||
    (summaryTypes.includes(type) &&
      [...kind.printedConditions, ...texts(list.at([EACH, 'type']).schema?.enum)].includes(type))
  const clues = types.map((type): Clue => {
    const role = roleOf(list, type, types)
    const isDoubted = role.rank !== undefined && !isSure(type)
    const beside = summaryTypes.includes(type) ? 'not-false' : role.beside
    return { ...clueFor(list, type, kind), ...(isDoubted ? { beside } : role) }
  })
  // A CRD rarely says which types its conditions have.
  const isUnknown = isTop(list) && list.seen.length === 0 && !clues.some(({ rank }) => rank !== undefined)
  const usual = isUnknown
    ? ['Ready', 'Available']
        .filter((type) => !types.includes(type))
        .map((type): Clue => ({ ...clueFor(list, type, kind), beside: 'not-false' }))
    : []
  return [...clues, ...usual, faultClue(list)]
}
