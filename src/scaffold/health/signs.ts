import { getIn } from '../../kube/json.ts'
import { type Choices, type Decision, decide } from '../decisions.ts'
import {
  child,
  childrenOf,
  descendants,
  type Field,
  hasGenerations,
  isConditionList,
  isKey,
  itemsOf,
  loopsIn,
  texts,
  typeOf,
  valuesAt,
  wordsOf,
} from '../fields.ts'
import { quote, read } from '../lua-text.ts'
import type { Resource } from '../resource.ts'
import type { ReplicaField } from '../spec/workload.ts'
import {
  isBadWord,
  isFinished,
  isGoodWord,
  isScheduled,
  isUnderway,
  namesFault,
  phaseRank,
  phasesOf,
  unnegated,
  valuesMentioned,
} from '../vocabulary.ts'
import {
  type Check,
  conditionIs,
  flagIs,
  isCurrent,
  isEmpty,
  isOneOf,
  named,
  namesNoFault,
  noFaultyCondition,
  reaches,
  tellsOfFault,
} from './checks.ts'

/** Something in the status that may tell of health, with the ways to read it. */
export interface Sign {
  field: Field
  subject: string
  /** By option, the strictest first. */
  checks: Record<string, Check>
  /** The lowest leads: its strictest check is the evidence that all is well. Absent: it cannot lead. */
  rank?: number
  /** Its option when another sign leads. Absent: it is ignored. */
  beside?: string
  /** Beside a Ready condition, which sums up the rest, it is ignored. */
  isSummedUp?: boolean
  /** Further signs that count only if this one leads. */
  followers?: Sign[]
  /** For a phase: a decision on each value, and the healthy ones. */
  values?: { decisions: Decision[]; good: string[] }
}

/** Types that speak for the whole object, best first. */
const summaryTypes = ['Ready', 'Available', 'Healthy', 'Established', 'Programmed', 'Active']
/** Types that say the latest spec was acted on. */
const syncTypes = ['Synced', 'Reconciled', 'Accepted', 'ResolvedRefs', 'Installed', 'Valid']

export const ranks = {
  ready: 0,
  summary: 1,
  flag: 2,
  phase: 3,
  nested: 4,
  vaguePhase: 5,
  condition: 6,
  usual: 7,
  count: 8,
  guessed: 9,
}

const isEarlyStep = (type: string): boolean => /(scheduled|initialized|created|admitted)$/i.test(type)

const isTop = ({ path }: Field): boolean => path.length === 2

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

function conditionSigns(field: Field, resource: Resource): Sign[] {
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

function phaseSign(field: Field, resource: Resource, choices: Choices): Sign {
  const { good: guessed, others, areUsual } = phasesOf(field, resource.isJob)
  const shownBy = (healthy: boolean | undefined): string[] =>
    texts(
      resource.objects
        .filter(({ marked }) => marked === healthy)
        .flatMap(({ object }) => valuesAt(object, field.path)),
    )
  const [well, ill, unmarked] = [shownBy(true), shownBy(false), shownBy(undefined)]
  // An object that is marked unhealthy in a phase that sounds well is more likely ill in some other way.
  const isGood = (value: string): boolean =>
    well.includes(value) ||
    (guessed.includes(value) && (!ill.includes(value) || unmarked.includes(value) || guessed.length === 1))
  const all = [...guessed, ...others].slice(0, 24)
  const decisions = all.map((value) =>
    decide(
      choices,
      'Health',
      `\`${value}\` in ${named(field)}`,
      ['is healthy', 'is not healthy'],
      isGood(value) ? 'is healthy' : 'is not healthy',
    ),
  )
  const good = all.filter((_, index) => decisions[index]?.chosen === 'is healthy')
  const rest = all.filter((value) => !good.includes(value))
  const bad = rest.find(namesFault) ?? rest[0]
  const key = phaseRank(field.name)
  const alarming = texts(field.values).filter(isBadWord)
  const isVerdict = field.name === 'health' && field.values.length > 0 && loopsIn(field.path) === 0
  // Of something that keeps running, `Succeeded` tells only how the last step ended.
  const isOutcome = !resource.isJob && good.every(isFinished)
  const sure = isOutcome
    ? ranks.usual - 0.1
    : isTop(field)
      ? key < 4
        ? ranks.phase
        : ranks.vaguePhase
      : ranks.nested
  const vetoes = alarming.length > 0 || (isTop(field) ? key < 4 : key === 0 && field.values.length > 0)
  return {
    field,
    subject: named(field),
    checks: {
      ...(good.length > 0 && { 'must be healthy': isOneOf(field, good, bad) }),
      'must name no fault': namesNoFault(field, good[0], rest.find(namesFault)),
    },
    rank: good.length === 0 ? undefined : (areUsual && well.length === 0 ? ranks.usual : sure) + key / 10,
    beside:
      good.length > 0 && (isVerdict || !alarming.every(namesFault))
        ? 'must be healthy'
        : vetoes
          ? 'must name no fault'
          : undefined,
    values: { decisions, good },
  }
}

function signsAt(field: Field, resource: Resource, choices: Choices): Sign[] {
  const { name, values } = field
  const sign = (checks: Sign['checks'], more: Partial<Sign>): Sign[] => [
    { field, subject: named(field), checks, ...more },
  ]
  const type = typeOf(field)
  if (isConditionList(field)) return conditionSigns(field, resource)
  if (type === 'string' && phaseRank(name) >= 0) return [phaseSign(field, resource, choices)]
  if (type === 'boolean' && /^(ready|healthy|available|readyToUse|applied|pass(ed)?|success)$/.test(name)) {
    const checks = {
      'must be true': flagIs(field, '==', true),
      'must not be false': flagIs(field, '~=', false),
    }
    return sign(checks, {
      rank: /^(pass|success|applied)/.test(name) ? undefined : ranks.flag,
      beside: isTop(field) || values.length > 0 ? 'must not be false' : undefined,
    })
  }
  if (!isTop(field)) return []
  if (type === 'boolean' && (isBadWord(name) || (/^no[A-Z]/i.test(name) && wordsOf(name)[0] === 'no'))) {
    return sign({ 'must not be true': flagIs(field, '~=', true) }, { beside: 'must not be true' })
  }
  if (type !== 'string') return []
  if (/^(err(or)?(msg|message|reason)?|failure(message|reason))$/i.test(name)) {
    return sign({ 'must be empty': isEmpty(field) }, { beside: 'must be empty' })
  }
  // A reason is mostly given for what went wrong, but any other evidence is better.
  const explains = name === 'reason' && values.length > 0 && !texts(values).some(isGoodWord)
  return explains ? sign({ 'must be empty': isEmpty(field) }, { rank: ranks.guessed + 100 }) : []
}

function countSigns({ status, root }: Resource, replicas: ReplicaField | undefined): Sign[] {
  const firstOf = (keys: string): Field | undefined =>
    keys
      .split(' ')
      .map((key) => child(status, key))
      .find((field) => typeOf(field) === 'integer')
  const ready = firstOf(
    'readyReplicas availableReplicas readyInstances updatedReadyReplicas numberReady availableNodes currentHealthy',
  )
  const own = firstOf(
    'desiredNumberScheduled desiredReplicas expectedNodes desiredHealthy expectedMachines replicas',
  )
  const keys = replicas?.keys ?? own?.path.filter(isKey)
  if (!ready || !keys) return []
  const fallback = replicas?.fallback ?? 0
  const wanted = `${replicas ? read('obj', keys) : read('status', keys.slice(1))} or ${fallback}`
  const [count = root.values.length > 0 ? fallback : 3] = valuesAt(root.values[0], keys).filter(
    (value) => typeof value === 'number',
  )
  const option = `must reach ${keys.join('.')}`
  return [ready, firstOf('updatedReplicas updatedNumberScheduled') ?? []].flat().map((field) => ({
    field,
    subject: named(field),
    checks: { [option]: reaches(field, wanted, count) },
    rank: field === ready ? ranks.count : undefined,
    beside: option,
    isSummedUp: true,
  }))
}

const isPast = ({ name }: Field): boolean =>
  /history|^last(?!Operation)|^previous|^desired|provider$/i.test(name)

/** In the status, and in the objects, lists and maps one level down. */
export function findSigns(resource: Resource, replicas: ReplicaField | undefined, choices: Choices): Sign[] {
  const { status, generation } = resource
  const enters = (field: Field): boolean =>
    !isConditionList(field) &&
    !isPast(field) &&
    field.path.filter(isKey).length <= 2 &&
    loopsIn(field.path) <= 1
  const fields = childrenOf(status).flatMap((field) => descendants(field, enters))
  const observed = child(status, 'observedGeneration')
  const current = isCurrent(observed, (value) =>
    generation === 'digits' ? `tonumber(${value} or "")` : value,
  )
  return [
    ...(generation
      ? [
          {
            field: observed,
            subject: named(observed),
            checks: { 'must be current': current },
            beside: 'must be current',
          },
        ]
      : []),
    ...fields
      .filter(({ path }) => isKey(path.at(-1)) && loopsIn(path) <= 1)
      .flatMap((field) => signsAt(field, resource, choices)),
    ...countSigns(resource, replicas),
  ]
}
