import { generationAnnotation } from '../karmada/chain/kinds.ts'
import { mapValueType, structOf } from '../karmada/go-types/types.ts'
import { isObject, type Json } from '../kube/json.ts'
import { childOf, mapValuesOf, propertyOf, type Schema } from '../kube/schema.ts'
import {
  alwaysInMetadata,
  conventionalType,
  defaultedFields,
  goTypeOfChild,
  optionalByConvention,
  requiredFields,
} from './conventions.ts'
import type { Evidence, Traits } from './evidence.ts'
import { EACH, formatSteps, type Steps, valuesAt } from './steps.ts'
import { absorb, emptyUsage, namedKeys, type Usage } from './usage.ts'
import { guessedType, shownType, type ValueType } from './value-type.ts'

/** Whether a cluster could hand a script an object without the field. */
export type Presence = 'always' | 'optional' | 'unknown'

const TYPE_AND_METADATA = ['apiVersion', 'kind', 'metadata']

/** Nothing that a script needs lies deeper than this. */
const MAX_DEPTH = 14

/** A place in the objects of a kind, with all that the CRD, the samples, the scripts and Kubernetes say about it. */
export class Field implements Evidence {
  readonly parent: Field | undefined
  readonly steps: Steps
  /** Its own key, or for an item that of its list. */
  readonly key: string
  readonly usage: Usage
  readonly schema: Schema | undefined
  readonly seen: Json[]
  readonly live: Json[]
  readonly goType: string | undefined
  readonly traits: Traits
  readonly #children = new Map<Steps[number], Field>()
  #standingKeys?: string[]
  #type?: ValueType

  constructor(evidence: Partial<Evidence> & { traits?: Traits }, parent?: Field, step?: Steps[number]) {
    this.parent = parent
    this.steps = parent && step !== undefined ? [...parent.steps, step] : []
    this.key = step || (parent?.key ?? '')
    this.usage = evidence.usage ?? emptyUsage()
    this.schema = evidence.schema
    this.seen = evidence.seen ?? []
    this.live = evidence.live ?? []
    this.traits = evidence.traits ?? {}
    this.goType = evidence.goType ?? (parent && conventionalType(step || '', this)) ?? this.usage.goType
  }

  child(step: Steps[number]): Field {
    const known = this.#children.get(step)
    if (known) return known
    const [named, each] = [this.usage.children.get(step), this.usage.children.get(EACH)]
    const isAlsoWalked = each && step !== EACH && !each.uses.has('typed')
    const evidence = {
      usage: isAlsoWalked ? absorb(absorb(emptyUsage(), named), each) : named,
      schema: childOf(this.schema, step) ?? mapValuesOf(this.schema),
      seen: valuesAt(this.seen, [step]),
      live: valuesAt(this.live, [step]),
      goType: this.#goTypeOf(step),
      traits: this.traits,
    }
    const child = new Field(evidence, this, step)
    this.#children.set(step, child)
    return child
  }

  #goTypeOf(step: Steps[number]): string | undefined {
    if (this.goType) return goTypeOfChild(this.goType, step)
    if (this.parent) return undefined
    if (step === 'metadata') return 'ObjectMeta'
    const isPod = this.traits.isBuiltIn && valuesAt(this.seen, ['spec', 'containers']).length > 0
    return step === 'spec' && isPod ? 'PodSpec' : undefined
  }

  at(steps: Steps): Field {
    return steps.reduce<Field>((field, step) => field.child(step), this)
  }

  /** The keys that the samples, the CRD and the scripts name. */
  get keys(): string[] {
    const sampled = this.seen.filter(isObject).flatMap(Object.keys)
    return [...new Set([...sampled, ...Object.keys(this.schema?.properties ?? {}), ...namedKeys(this.usage)])]
  }

  /** True if its keys are the user's own. Without a CRD, only a name such as `workerGroups` tells. */
  get hasFreeKeys(): boolean {
    if (this.schema?.properties || mapValuesOf(this.schema)) return !this.schema?.properties
    const values = valuesAt(this.seen.filter(isObject), [EACH])
    return (
      /(specs|groups|pools|statuses|states?)$/i.test(this.key) && values.length > 0 && values.every(isObject)
    )
  }

  /** The item of a list, the value of a map with free keys, or each known key. */
  children(): Field[] {
    if (this.type === 'list' || this.hasFreeKeys) return [this.child(EACH)]
    return this.type === 'map' ? this.keys.map((key) => this.child(key)) : []
  }

  /** This field and all below it, without the inside of those that `enters` refuses. */
  descendants(enters: (field: Field) => boolean = () => true): Field[] {
    const inside = this.steps.length < MAX_DEPTH && enters(this) ? this.children() : []
    return [this, ...inside.flatMap((child) => child.descendants(enters))]
  }

  /** What the CRD or a sample shows it to be. */
  get shownType(): ValueType | undefined {
    return shownType(this)
  }

  get type(): ValueType {
    const { steps, key } = this
    const isPart = steps.length === 0 || (steps.length === 1 && (key === 'spec' || key === 'status'))
    this.#type ??= this.shownType ?? guessedType(key, this, isPart ? 'map' : undefined)
    return this.#type
  }

  get isInStatus(): boolean {
    return this.steps[0] === 'status'
  }

  get isConditionList(): boolean {
    return (
      this.goType === '[]Condition' && ['type', 'status'].every((key) => this.child(EACH).child(key).exists)
    )
  }

  /** The keys whose values no two items of this list share. */
  get listKeys(): string[] {
    const declared = this.schema?.['x-kubernetes-list-map-keys']
    if (declared) return declared
    if (this.isConditionList) return ['type']
    return ['[]Container', '[]Volume'].includes(this.goType ?? '') ? ['name'] : []
  }

  /** False where the API server would drop it, or a type of Kubernetes has no such field. */
  get exists(): boolean {
    const { parent, key, steps } = this
    if (!parent || this.seen.length > 0 || steps.at(-1) === EACH) return true
    if (parent.#dropsUnknownKeys) return this.schema !== undefined || parent.#isResource(key)
    if (steps.length === 1)
      return TYPE_AND_METADATA.includes(key) || !structOf('ObjectMeta')?.names.includes(key)
    return this.schema !== undefined || (structOf(parent.goType ?? '')?.names.includes(key) ?? true)
  }

  /** Whether this is a whole resource, and the key one that every resource has. */
  #isResource(key: string): boolean {
    return (
      TYPE_AND_METADATA.includes(key) && (!this.parent || !!this.schema?.['x-kubernetes-embedded-resource'])
    )
  }

  get #dropsUnknownKeys(): boolean {
    const { schema, parent, key } = this
    const keeps = (field: Field | undefined): boolean =>
      !!field?.schema?.['x-kubernetes-preserve-unknown-fields']
    if (schema?.type !== 'object' || schema.additionalProperties || keeps(this)) return false
    return !parent || !(parent.#isResource(key) || (parent.schema?.type === 'array' && keeps(parent)))
  }

  /** The CRD outranks what is known of a kind, and a sample can only show that a field is optional. */
  get presence(): Presence {
    const { parent, key, steps } = this
    if (!parent || steps.at(-1) === EACH || parent.#alwaysHas(key)) return 'always'
    const owner = parent.goType ?? ''
    // An embedded object, such as a claim's template, mostly needs its name.
    if (owner === 'ObjectMeta' && key === 'name' && parent.parent?.goType !== 'PodTemplateSpec')
      return 'unknown'
    if (this.schema || parent.schema?.additionalProperties) return key === 'spec' ? 'unknown' : 'optional'

    const isLacking = this.live.length > 0 && this.live.length < parent.live.filter(isObject).length
    // A helper that guards every step of a path says nothing about what makes the kind a workload.
    const isGuarded = this.usage.uses.has('guarded') && formatSteps(steps) !== 'spec.template'
    if (isLacking || isGuarded || structOf(owner) || mapValueType(owner)) return 'optional'
    if (this.goType !== undefined && optionalByConvention.has(key)) return 'optional'
    const isUsuallyOptional = this.isInStatus ? !steps.includes(EACH) : formatSteps(steps) === 'spec.replicas'
    return isUsuallyOptional ? 'optional' : 'unknown'
  }

  #alwaysHas(key: string): boolean {
    const { schema, steps, goType = '', traits } = this
    if (schema?.required?.includes(key) || propertyOf(schema, key)?.default !== undefined) return true
    if (this.#isResource(key) && (!this.parent || key !== 'metadata')) return true
    if (!this.parent && key === 'spec') return true
    if (
      steps[0] === 'metadata' &&
      (steps.length === 1 ? alwaysInMetadata : [generationAnnotation]).includes(key)
    )
      return true
    // Every kind defines its own conditions. A pod's parts must satisfy Kubernetes too, whatever the CRD allows.
    if (goType === 'Condition' && schema?.properties) return false
    const byType = [requiredFields.get(goType), traits.isBuiltIn ? defaultedFields.get(goType) : []].flat()
    return byType.includes(key) || !!traits.alwaysSet?.includes(formatSteps([...steps, key]))
  }

  /** The keys that this map has whether or not a script reads them. */
  get standingKeys(): string[] {
    if (this.#standingKeys) return this.#standingKeys
    const named = [
      ...(this.schema?.required ?? []),
      ...Object.keys(this.schema?.properties ?? {}).filter(
        (key) => this.schema?.properties?.[key]?.default !== undefined,
      ),
      ...(this.schema?.['x-kubernetes-embedded-resource'] ? ['apiVersion', 'kind'] : []),
    ]
    const byType = requiredFields.get(this.goType ?? '') ?? []
    this.#standingKeys = [...named, ...byType.filter((key) => this.#alwaysHas(key) && this.child(key).exists)]
    return this.#standingKeys
  }

  /** Whether the CRD judges the keys of this map together, so that one may rule out another. */
  get hasJointRules(): boolean {
    const { oneOf, anyOf, allOf, not, minProperties, maxProperties } = this.schema ?? {}
    return [oneOf, anyOf, allOf, not, minProperties, maxProperties].some((rule) => rule !== undefined)
  }

  /** Whether the CRD's keywords allow the value here. */
  allows(value: Json): boolean {
    return !this.schema || (this.traits.validates?.(value, this.schema) ?? true)
  }
}
