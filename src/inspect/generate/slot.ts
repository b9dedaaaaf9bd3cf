import { listEntryType, mapValueType, structOf } from '../../karmada/go-types/types.ts'
import { getIn, isObject, type Json } from '../../kube/json.ts'
import { childOf, propertyOf, type Schema } from '../../kube/schema.ts'
import { absorb, EACH, emptyShape, formatSteps, namedKeys, type Shape, type Steps } from '../flow/shape.ts'
import {
  alwaysInMetadata,
  conventionalTypes,
  defaultedFields,
  goTypeOfChild,
  optionalByConvention,
  requiredFields,
  TEMPLATE_GENERATION,
} from './kubernetes.ts'

/** What holds for every place in a kind's objects. */
export interface Traits {
  isBuiltIn?: boolean
  /** The paths that the kind is known always to have. */
  alwaysSet?: readonly string[]
  /** Tests a text against a `pattern` of the CRD. */
  matches?: (pattern: string, text: string) => boolean
}

export interface Evidence {
  /** What all scripts of the target do with it. */
  shape: Shape
  schema?: Schema
  /** Its values in the samples and the test cases. */
  seen: Json[]
  /** Its values in live objects. A test case may leave out what a live object always has. */
  live: Json[]
  traits?: Traits
}

/** Whether a cluster could hand a script an object without the field. */
export type Presence = 'always' | 'optional' | 'unknown'

const valuesAt = (values: Json[], step: Steps[number]): Json[] =>
  values
    .flatMap((value) =>
      step !== EACH
        ? [getIn(value, [step]) ?? null]
        : typeof value === 'object'
          ? Object.values(value ?? {})
          : [],
    )
    .filter((value) => value !== null)

const keysIn = (values: Json[]): string[] => values.filter(isObject).flatMap(Object.keys)

/** A place in the objects of a kind, with all that is known about it. */
export class Slot {
  readonly parent: Slot | undefined
  readonly steps: Steps
  /** Its own key, or for an item that of its list. */
  readonly key: string
  readonly shape: Shape
  readonly schema: Schema | undefined
  readonly seen: Json[]
  readonly traits: Traits
  readonly goType: string | undefined
  readonly #live: Json[]
  readonly #children = new Map<Steps[number], Slot>()

  constructor({ shape, schema, seen, live, traits = {} }: Evidence, parent?: Slot, step?: Steps[number]) {
    this.parent = parent
    this.steps = parent && step !== undefined ? [...parent.steps, step] : []
    this.key = step || (parent?.key ?? '')
    this.shape = shape
    this.schema = schema
    this.seen = seen
    this.#live = live
    this.traits = traits
    const declared = parent?.goType && step !== undefined ? goTypeOfChild(parent.goType, step) : undefined
    this.goType = declared ?? (step ? this.#conventionalType() : undefined) ?? shape.goType
  }

  child(step: Steps[number]): Slot {
    const known = this.#children.get(step)
    if (known) return known
    const [named, each] = [this.shape.children.get(step), this.shape.children.get(EACH)]
    const evidence: Evidence = {
      shape:
        each && step !== EACH && !each.uses.has('typed')
          ? absorb(absorb(emptyShape(), named), each)
          : (named ?? emptyShape()),
      // No string is empty enough to be a declared property, so this finds a map's values.
      schema: childOf(this.schema, step) ?? (step === EACH ? childOf(this.schema, '') : undefined),
      seen: valuesAt(this.seen, step),
      live: valuesAt(this.#live, step),
      traits: this.traits,
    }
    const child = new Slot(evidence, this, step)
    this.#children.set(step, child)
    return child
  }

  at(steps: Steps): Slot {
    return steps.reduce<Slot>((slot, step) => slot.child(step), this)
  }

  get isInStatus(): boolean {
    return this.steps[0] === 'status'
  }

  /** False where the CRD or a type of Kubernetes has no such field. */
  get exists(): boolean {
    const { parent, key, steps } = this
    if (!parent || this.seen.length > 0 || steps.at(-1) === EACH) return true
    const isMetadata = steps[0] === 'metadata'
    if (parent.schema?.properties && !parent.schema['x-kubernetes-preserve-unknown-fields'] && !isMetadata)
      return this.schema !== undefined
    if (steps.length === 1) return this.schema !== undefined || !structOf('ObjectMeta')?.names.includes(key)
    return (parent.goType ? structOf(parent.goType) : undefined)?.names.includes(key) ?? true
  }

  get presence(): Presence {
    const { parent, key, steps } = this
    const { isBuiltIn, alwaysSet = [] } = this.traits
    if (!parent || steps.at(-1) === EACH || alwaysSet.includes(formatSteps(steps))) return 'always'
    if (steps.length === 1 && ['apiVersion', 'kind', 'metadata', 'spec'].includes(key)) return 'always'
    if (steps[0] === 'metadata') {
      const isKarmadas = steps.length === 2 ? alwaysInMetadata.includes(key) : key === TEMPLATE_GENERATION
      if (isKarmadas) return 'always'
    }
    const owner = parent.goType ?? ''
    if (requiredFields.get(owner)?.includes(key) || (isBuiltIn && defaultedFields.get(owner)?.includes(key)))
      return 'always'

    // An embedded object, such as a claim's template, mostly needs its name.
    if (owner === 'ObjectMeta' && key === 'name' && parent.parent?.goType !== 'PodTemplateSpec')
      return 'unknown'

    const declared = propertyOf(parent.schema, key)
    if (declared || parent.schema?.additionalProperties) {
      const isSet = parent.schema?.required?.includes(key) || declared?.default !== undefined
      return isSet ? 'always' : key === 'spec' ? 'unknown' : 'optional'
    }
    const isLacking = this.#live.length > 0 && this.#live.length < parent.#live.filter(isObject).length
    // A helper that guards every step of a path says nothing about what makes the kind a workload.
    const isGuarded = this.shape.uses.has('guarded') && formatSteps(steps) !== 'spec.template'
    if (isLacking || isGuarded || structOf(owner) || mapValueType(owner)) return 'optional'
    if (this.goType !== undefined && optionalByConvention.has(key)) return 'optional'
    const isNearlyAlways = this.isInStatus ? !steps.includes(EACH) : formatSteps(steps) === 'spec.replicas'
    return isNearlyAlways ? 'optional' : 'unknown'
  }

  /** The type that its key suggests, unless the scripts, the samples or the CRD show something else there. */
  #conventionalType(): string | undefined {
    const { key, shape, seen, schema, steps } = this
    if (steps.length === 1 && key === 'metadata') return 'ObjectMeta'
    if (seen.some((value) => Array.isArray(getIn(value, ['spec', 'containers'])))) return 'PodTemplateSpec'
    if (steps.length === 1 && key === 'spec' && this.traits.isBuiltIn && keysIn(seen).includes('containers'))
      return 'PodSpec'
    const goType = conventionalTypes.get(key)
    if (!goType || shape.uses.has('number') || shape.uses.has('string')) return undefined
    const entryType = listEntryType(goType)
    const fitsForm = (value: Json): boolean => (entryType ? Array.isArray(value) : isObject(value))
    if (
      !seen.every(fitsForm) ||
      (schema?.type ?? (entryType ? 'array' : 'object')) !== (entryType ? 'array' : 'object')
    )
      return undefined
    if (entryType ? namedKeys(shape).length > 0 : shape.uses.has('list')) return undefined

    const names = structOf(entryType ?? goType)?.names
    const inner = entryType ? shape.children.get(EACH) : shape
    const shown = [
      ...keysIn(entryType ? valuesAt(seen, EACH) : seen),
      ...Object.keys((entryType ? schema?.items : schema)?.properties ?? {}),
    ]
    if (!names) return namedKeys(shape.children.get(EACH)).length > 0 && !entryType ? undefined : goType
    if (!shown.every((name) => names.includes(name))) return undefined
    if (goType !== 'PodTemplateSpec')
      return namedKeys(inner).every((name) => names.includes(name)) ? goType : undefined

    // A pod's fields read from the template itself are a slip, and no sign of another type.
    const podNames = [...(structOf('PodSpec')?.names ?? []), ...names, 'labels', 'annotations']
    const asked = [
      ...namedKeys(shape),
      ...namedKeys(shape.children.get('spec')),
      ...keysIn(valuesAt(seen, 'spec')),
    ]
    return asked.every((name) => podNames.includes(name)) ? goType : undefined
  }
}
