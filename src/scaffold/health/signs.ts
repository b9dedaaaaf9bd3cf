import { type Choices, decide } from '../decisions.ts'
import {
  child,
  childrenOf,
  descendants,
  type Field,
  isConditionList,
  isKey,
  loopsIn,
  texts,
  typeOf,
  valuesAt,
} from '../fields.ts'
import { read } from '../lua-text.ts'
import type { Resource } from '../resource.ts'
import type { ReplicaField } from '../spec/workload.ts'
import { isAlarm, isBadWord, isFinished, isGoodWord, namesFault, phaseRank, phasesOf } from '../vocabulary.ts'
import { flagIs, isCurrent, isEmpty, isOneOf, named, namesNoFault, reaches } from './checks.ts'
import { conditionSigns } from './conditions.ts'
import { isTop, ranks, type Sign } from './sign.ts'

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
  if (type === 'boolean' && isAlarm(name)) {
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
