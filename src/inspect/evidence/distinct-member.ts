import { type Json, type JsonObject, type Path, withIn } from '../../kube/json.ts'
import type { Field } from '../../resource/field.ts'
import { stepsOf } from '../../resource/steps.ts'
import { countRole, isAmountKey, isGenerationKey, isPhaseKey } from '../../resource/vocabulary.ts'
import type { Subject } from '../search/subject.ts'
import { leavesOf, wellReporter } from './aggregation.ts'

const MAX_FIELDS = 200
const TIMESTAMP = /^\d{4}-\d\d-\d\dT/

/** Totals are the largest, so that no script has reason to cap a count. */
const RANKS = ['ill', undefined, 'well', 'total']

function distinctValue(field: Field, value: Json, serial: number, isRepeated: boolean): Json {
  const { key, usage } = field
  if (isGenerationKey(key) || isPhaseKey(key)) return value
  if (isAmountKey(key) && typeof value === 'string') return value.replace(/^[\d.]+/, `${11 + 2 * serial}`)
  // They are odd, so that none is twice another.
  if (typeof value === 'number') return 11 + 2 * serial
  if (typeof value !== 'string' || usage.patterns.size > 0 || [...usage.constants].some(Boolean)) return value
  if (TIMESTAMP.test(value))
    return new Date(Date.UTC(2026, 0, 4, 0, serial)).toISOString().replace('.000', '')
  return isRepeated || value === '' ? `${value}${serial}` : value
}

/** A well member whose status fields all have different values. Each `round` has larger numbers than the last. */
export function distinctMember(subject: Subject, round = 0): JsonObject {
  const member = wellReporter(subject)
  const rankOf = (path: Path): number => RANKS.indexOf(countRole(String(path.at(-1))))
  const leaves = leavesOf(member.status, ['status'])
    .slice(0, MAX_FIELDS)
    .sort((a, b) => rankOf(a.path) - rankOf(b.path))
  return leaves.reduce((object, { path, value }, index) => {
    const field = subject.kind.root.at(stepsOf(path))
    const isRepeated = leaves.some((other, otherIndex) => otherIndex < index && other.value === value)
    const distinct = distinctValue(field, value, index + round * leaves.length, isRepeated)
    return field.allows(distinct) ? (withIn(object, path, distinct) as JsonObject) : object
  }, member)
}
