// The places in an object that a health script looks at, named as a person would.
import { getIn, type Json, type JsonObject } from '../../kube/json.ts'
import type { Field } from '../../resource/field.ts'
import { soughtKeyOf } from '../../resource/fill.ts'
import { EACH, formatSteps, stepsOf } from '../../resource/steps.ts'
import { absorb, emptyUsage, reach, type Usage } from '../../resource/usage.ts'
import type { Script } from './row.ts'

const MAX_WATCHED = 80

export interface Watched {
  /** `status.phase`, `status.conditions[Ready].status`, or for any item `status.nodes[].state`. */
  name: string
  field: Field
  /** What this script alone does with it. */
  usage: Usage
  /** Whether it stands for any number of items. */
  isMany: boolean
  /** Undefined where it is absent. */
  valuesIn(object: JsonObject): (Json | undefined)[]
}

/** Something that is true or not of an object. */
export interface Fact {
  words: string
  holds(object: JsonObject): boolean
  places: Watched[]
  /**
   * A `value` of a field such as a phase gets a row whether or not it decides anything, and so do all `others`
   * together. There, a `negation` says too little to make a row of its own.
   */
  listed?: 'value' | 'others' | 'negation'
}

const itemsIn = (value: Json | undefined): Json[] =>
  typeof value === 'object' ? Object.values(value ?? {}) : []

function childrenOf(parent: Watched): Watched[] {
  return [...parent.usage.children].flatMap(([step, usage]): Watched[] => {
    const field = parent.field.child(step)
    if (step !== EACH) {
      const valuesIn = (object: JsonObject): (Json | undefined)[] =>
        parent.valuesIn(object).map((value) => getIn(value, [step]) ?? undefined)
      return [{ ...parent, name: parent.name ? `${parent.name}.${step}` : step, field, usage, valuesIn }]
    }
    const items = (object: JsonObject): Json[] => parent.valuesIn(object).flatMap(itemsIn)
    const key = soughtKeyOf(field) ?? ''
    const sought = [...(usage.children.get(key)?.constants ?? [])].filter(Boolean)
    const rest = { ...usage, children: new Map([...usage.children].filter(([each]) => each !== key)) }
    const named = sought.map((identity) => ({
      ...{ name: `${parent.name}[${identity}]`, field, usage: rest, isMany: parent.isMany },
      valuesIn: (object: JsonObject) => [items(object).find((item) => getIn(item, [key]) === identity)],
    }))
    return [...named, { name: `${parent.name}[]`, field, usage, isMany: true, valuesIn: items }]
  })
}

/** Each before its children, in the order in which the script comes to them. */
export function watchedBy({ subject, source, distinct }: Script): Watched[] {
  const usage = absorb(emptyUsage(), source.flow.inputs.observed)
  const reads = source.flow.isComplete ? [] : distinct.flatMap(({ run }) => run.reads ?? [])
  for (const { path } of reads) reach(usage, stepsOf(path))
  const below = (parent: Watched): Watched[] =>
    childrenOf(parent).flatMap((child) => [child, ...below(child)])
  const all = below({
    name: '',
    field: subject.kind.root,
    usage,
    isMany: false,
    valuesIn: (object) => [object],
  })
  return all
    .filter(({ field }) => !['spec', 'metadata'].includes(formatSteps(field.steps)))
    .slice(0, MAX_WATCHED)
}
