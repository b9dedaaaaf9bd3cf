import { getIn } from '../../kube/json.ts'
import { child, type Field, hasGenerations, itemsOf, texts, wordsOf } from '../fields.ts'
import { quote } from '../lua-text.ts'
import type { Resource } from '../resource.ts'
import {
  isBadWord,
  isFinished,
  isGoodWord,
  isScheduled,
  isUnderway,
  namesFault,
  unnegated,
  valuesMentioned,
} from '../vocabulary.ts'
import { conditionIs, isCurrent, named, noFaultyCondition, tellsOfFault } from './checks.ts'
import { isTop, ranks, type Sign } from './sign.ts'

/** Types that speak for the whole object, best first. */
const summaryTypes = ['Ready', 'Available', 'Healthy', 'Established', 'Programmed', 'Active']
/** Types that say the latest spec was acted on. */
const syncTypes = ['Synced', 'Reconciled', 'Accepted', 'ResolvedRefs', 'Installed', 'Valid']

const isEarlyStep = (type: string): boolean => /(scheduled|initialized|created|admitted)$/i.test(type)

export function conditionTypes(list: Field, { printedConditions }: Resource): string[] {
  const type = child(itemsOf(list), 'type')
  // metav1.Condition's own description names Available as an example, for every kind.
  const descriptions = [list, type]
    .map(({ schema }) => schema?.description)
    .filter((text) => !text?.includes('CamelCase'))
  const documented = (type.values.length > 0 ? [] : valuesMentioned(descriptions.join('\n'))).filter(
    (word) => wordsOf(word).length <= 2 && (isGoodWord(word) || isBadWord(word)),
  )
  const all = [
    ...texts(type.values),
    ...(isTop(list) ? printedConditions : []),
    ...texts(type.schema?.enum),
    ...documented,
  ]
  return [...new Set(all.flatMap((name) => [unnegated(name), name]))].slice(0, 16)
}

export const isSeenTrue = (list: Field, type: string): boolean =>
  itemsOf(list).values.some((each) => getIn(each, ['type']) === type && getIn(each, ['status']) === 'True')

export function conditionSigns(field: Field, resource: Resource): Sign[] {
  const types = conditionTypes(field, resource)
  const tracks = hasGenerations(field) && !resource.generation
  const signOf = (names: string[], more: Partial<Sign>): Sign => {
    const subject = `${names.map((name) => `\`${name}\``).join(' or ')} in ${named(field)}`
    const generation = isCurrent(
      field,
      (list) => `condition(${list}, ${quote(names[0] ?? '')}).observedGeneration`,
    )
    const follower = {
      field,
      subject: `The generation of ${subject}`,
      checks: { 'must be current': generation },
      beside: 'must be current',
    }
    const checks = {
      'must be True': conditionIs(field, names, '==', 'True'),
      ...(names.length === 1 && {
        'must not be False': conditionIs(field, names, '~=', 'False'),
        'must not be True': conditionIs(field, names, '~=', 'True'),
      }),
    }
    return { field, subject, checks, followers: tracks && names.length === 1 ? [follower] : [], ...more }
  }
  const finished = types.find((type) => wordsOf(type).length === 1 && isFinished(type))
  const runs = resource.isJob && !types.includes('Ready') && (finished || types.includes('Running'))
  const ofRun = runs ? ['Running', finished ?? 'Succeeded'] : []
  const isPositive = (type: string): boolean =>
    isGoodWord(type) ||
    (/ed$/.test(type) &&
      !isUnderway(type) &&
      !/paus|suspend|stop|terminat|delet|disabl|block|deprecat|limit|throttl/i.test(type))

  const hasSummary = summaryTypes.some((type) => types.includes(type))

  const signs = types
    .filter((type) => !ofRun.includes(type))
    .flatMap((type, index): Sign[] => {
      if (isBadWord(type)) {
        // A warning or the like that the object carries is no proof of ill health.
        const counts = namesFault(type)
          ? types.includes('Ready')
          : !(isSeenTrue(field, type) && /warn|partial|missing/i.test(type))
        return [signOf([type], { beside: counts ? 'must not be True' : undefined })]
      }
      if (!isPositive(type)) return [signOf([type], {})]
      const summary = summaryTypes.indexOf(type)
      // A list of steps differs between runs, and only its end says much.
      const vagueness = /(ready|healthy|available)$/i.test(type)
        ? 0
        : isGoodWord(type) && !isEarlyStep(type)
          ? 0.4
          : 0.8
      const rank =
        summary === 0
          ? ranks.ready
          : summary > 0
            ? ranks.summary + summary / 10
            : ranks.condition + vagueness - index / 100
      const counts = syncTypes.includes(type) || (isTop(field) && !hasSummary && isGoodWord(type))
      // What runs on a schedule is as well between two runs as after one.
      const leads = !(isFinished(type) && isScheduled(resource.target.kind))
      return [
        signOf([type], {
          rank: leads ? rank : undefined,
          beside: counts ? 'must not be False' : undefined,
          isSummedUp: !syncTypes.includes(type),
        }),
      ]
    })
  const anyFault: Sign = {
    field,
    subject: `A fault among ${named(field)}`,
    checks: { 'is unhealthy': noFaultyCondition(field) },
    beside: isTop(field) || field.values.length > 0 ? 'is unhealthy' : undefined,
    isSummedUp: !itemsOf(field).values.some(tellsOfFault),
  }
  return [
    ...(runs ? [signOf(ofRun, { rank: ranks.summary - 0.5 })] : []),
    // A CRD rarely says which types its conditions have.
    ...(field.values.length === 0 && !types.some(isPositive)
      ? [signOf(['Active', 'Available', 'Ready'], { rank: ranks.guessed })]
      : []),
    ...signs,
    anyFault,
  ]
}
