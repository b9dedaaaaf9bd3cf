import { formatPath, isObject, type Json, type JsonObject, type Path } from '../kube/json.ts'
import { Field } from './field.ts'
import { EACH } from './steps.ts'
import type { Scalar } from './usage.ts'
import { valuesFor } from './values.ts'
import { countRole, isPhaseKey, soundsFailed, soundsUnwell, soundsWell } from './vocabulary.ts'

/** A value in a status that says whether all is well. */
export interface Sign {
  /** Below `status`. */
  path: Path
  /** The same for a condition wherever it stands in its list. */
  name: string
  form: 'condition' | 'phase' | 'flag' | 'count'
  value: Scalar
  /** What it holds when all is well. */
  well: Scalar
  /** What it may hold when not. The CRD allows each, so there may be none. */
  ill: Scalar[]
  /** False if its words do not say which way is good, so that `well` is only the present value. */
  isSure: boolean
}

type Reading = Pick<Sign, 'form' | 'well' | 'ill' | 'isSure'>

/** For what is on or off, as a condition's type or a flag's key says. */
function switchReading(
  form: Sign['form'],
  name: string,
  value: Scalar,
  [on, off]: [Scalar, Scalar],
): Reading {
  const well = soundsFailed(name) ? off : soundsWell(name) ? on : value
  const isSure = (soundsFailed(name) || soundsWell(name)) && !/^(any|some|has)[A-Z]/.test(name)
  return { form, well, ill: [well === on ? off : on], isSure }
}

function phaseReading(field: Field, value: string): Reading {
  const phases = valuesFor(field)
    .filter((each) => typeof each === 'string' && each !== '')
    .map(String)
  const shown = [...field.seen, ...field.usage.constants, ...(field.schema?.enum ?? [])]
  const known = phases.filter((phase) => shown.includes(phase))
  const well = soundsUnwell(value) ? (known.find(soundsWell) ?? value) : value
  const choices = [known.filter(soundsFailed), phases.filter(soundsFailed), known.filter(soundsUnwell)]
  return {
    form: 'phase',
    well,
    ill: choices.find(({ length }) => length > 0) ?? [],
    isSure: soundsWell(well),
  }
}

/** The largest count beside a field, which is how many can be ill. */
const totalIn = (holder: JsonObject): number =>
  Math.max(
    1,
    ...Object.entries(holder).map(([key, value]) =>
      countRole(key) && typeof value === 'number' ? value : 0,
    ),
  )

function readingOf(field: Field, value: Scalar, holder: JsonObject): Reading | undefined {
  const { key } = field
  if (typeof value === 'boolean') return switchReading('flag', key, value, [true, false])
  if (typeof value === 'string') return isPhaseKey(key) ? phaseReading(field, value) : undefined
  const role = countRole(key)
  if (role === 'well') return { form: 'count', well: value, ill: [0], isSure: true }
  return role === 'ill' ? { form: 'count', well: 0, ill: [totalIn(holder)], isSure: true } : undefined
}

function signsBelow(holder: Json | undefined, field: Field, path: Path): Sign[] {
  if (Array.isArray(holder))
    return holder.flatMap((item, index) => signsBelow(item, field.child(EACH), [...path, index]))
  if (!isObject(holder)) return []
  const sign = (key: string, name: string, value: Scalar, reading: Reading): Sign => {
    const ill = reading.ill.filter((each) => field.child(key).allows(each))
    const well = field.child(key).allows(reading.well) ? reading.well : value
    return { ...reading, path: [...path, key], name, value, well, ill }
  }
  const { type, status } = holder
  if (typeof type === 'string' && typeof status === 'string' && /^(True|False|Unknown)$/.test(status))
    return [
      sign(
        'status',
        `the ${type} condition`,
        status,
        switchReading('condition', type, status, ['True', 'False']),
      ),
    ]

  return Object.entries(holder).flatMap(([key, value]) => {
    if (typeof value === 'object') return signsBelow(value, field.child(key), [...path, key])
    const reading = readingOf(field.child(key), value, holder)
    return reading ? sign(key, `\`status.${formatPath([...path, key])}\``, value, reading) : []
  })
}

/** The conditions, phases, flags and counts of a status. With the status's field, they keep to the CRD. */
export const signsIn = (status: Json | undefined, field?: Field): Sign[] =>
  signsBelow(status, field ?? new Field({ seen: [{ status: status ?? null }] }).child('status'), [])
