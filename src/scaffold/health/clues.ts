import type { Field } from '../../resource/field.ts'
import { countRole, soundsFailed, soundsWell, wordsOf } from '../../resource/vocabulary.ts'
import type { Choices } from '../decisions.ts'
import { idOf, isInteger, isItem, keysTo, loopsTo, named, texts } from '../fields.ts'
import type { Kind } from '../kind.ts'
import { inObject } from '../lua/loops.ts'
import { read } from '../lua/text.ts'
import { countIn } from '../spec/workload.ts'
import { type Clue, isCurrent, isTop, ranks } from './clue.ts'
import { conditionClues, faultClue, isConditionList } from './conditions.ts'
import { holdsPhase, phaseClue } from './phases.ts'

const clueAt = (field: Field, checks: Clue['checks'], more: Partial<Clue>): Clue[] => [
  { id: idOf(field), subject: named(field), field, checks, ...more },
]

/** The key of a flag that is true when something is wrong. */
export const isAlarm = (key: string): boolean => soundsFailed(key) || wordsOf(key)[0] === 'no'

function flagClues(field: Field): Clue[] {
  const { key, seen } = field
  if (isTop(field) && isAlarm(key))
    return clueAt(field, { 'not-true': { test: (value) => `${value} ~= true` } }, { beside: 'not-true' })
  const leads = /^(ready|healthy|available|readyToUse)$/.test(key)
  if (!leads && !/^(applied|pass(ed)?|success)$/.test(key)) return []
  const checks: Clue['checks'] = {
    true: { test: (value) => `${value} == true`, needsField: true },
    'not-false': { test: (value) => `${value} ~= false` },
  }
  return clueAt(field, checks, {
    rank: leads ? ranks.flag : undefined,
    beside: isTop(field) || seen.length > 0 ? 'not-false' : undefined,
  })
}

function messageClues(field: Field): Clue[] {
  const checks: Clue['checks'] = { empty: { test: (value) => `(${value} or "") == ""` } }
  if (/^(err(or)?(msg|message|reason)?|failure(message|reason))$/i.test(field.key))
    return clueAt(field, checks, { beside: 'empty' })
  // A reason is mostly given for what went wrong, but any other evidence is better.
  const explains = field.key === 'reason' && field.seen.length > 0 && !texts(field.seen).some(soundsWell)
  return explains ? clueAt(field, checks, { rank: ranks.reason }) : []
}

/** A count of ready replicas, and one of updated replicas, against the number that is wanted. */
function countClues(root: Field): Clue[] {
  const counts = root
    .child('status')
    .children()
    .filter((field) => isInteger(field) && countRole(field.key))
  const firstOf = (...patterns: RegExp[]): Field | undefined =>
    patterns.flatMap((pattern) => counts.filter(({ key }) => pattern.test(key) && !soundsFailed(key)))[0]
  const ready = firstOf(/^ready[A-Z]/, /^available[A-Z]/, /Ready|Healthy$/)
  const wanted = countIn(root.child('spec')) ?? firstOf(/^(desired|expected)[A-Z]/, /^replicas$/)
  if (!ready || !wanted || ready === wanted) return []
  const local = `local wanted = ${wanted.isInStatus ? `${read('status', [wanted.key])} or 0` : `${inObject(wanted)} or 1`}`
  const checks: Clue['checks'] = { complete: { test: (value) => `(${value} or 0) >= wanted`, local } }
  return [ready, firstOf(/^updated(Replicas|NumberScheduled)$/) ?? []].flat().flatMap((field) =>
    clueAt(field, checks, {
      rank: field === ready ? ranks.count : undefined,
      beside: 'complete',
      isSummedUp: true,
    }),
  )
}

function generationClues(status: Field, { generation }: Kind): Clue[] {
  const field = status.child('observedGeneration')
  if (!generation) return []
  const checks = isCurrent(field, (value) => (generation === 'digits' ? `tonumber(${value} or "")` : value))
  return clueAt(field, checks, { beside: 'current' })
}

const isPast = ({ key }: Field): boolean =>
  /history|^last(?!Operation)|^previous|^desired|provider$/i.test(key)

/** In the status, and in the maps and lists one level down. */
export function findClues(root: Field, kind: Kind, choices: Choices): Clue[] {
  const status = root.child('status')
  const enters = (field: Field): boolean =>
    !isConditionList(field) && !isPast(field) && keysTo(field).length <= 2 && loopsTo(field) <= 1
  const cluesAt = (field: Field): Clue[] => {
    if (isItem(field) || loopsTo(field) > 1) return []
    if (isConditionList(field)) return conditionClues(field, kind)
    if (holdsPhase(field)) return [phaseClue(field, kind, choices)]
    if (field.shownType === 'boolean') return flagClues(field)
    return field.shownType === 'string' && isTop(field) ? messageClues(field) : []
  }
  const found = [
    ...status
      .children()
      .flatMap((field) => field.descendants(enters))
      .flatMap(cluesAt),
    ...countClues(root),
  ]
  const clues = [...generationClues(status, kind), ...found]
  // What is running may have no condition yet, and get one when it fails.
  const conditions = status.child('conditions')
  const countsOutcomes = status
    .descendants(enters)
    .some((field) => /^(active|succeeded|failed)$/.test(field.key) && isInteger(field))
  const lacksLead = clues.length > 0 && clues.every(({ rank }) => rank === undefined)
  const mayFailLater =
    !conditions.shownType && kind.root.at(conditions.steps).exists && (countsOutcomes || lacksLead)
  return mayFailLater ? [...clues, faultClue(conditions)] : clues
}
