import { targetSchema } from '../../crd/target-schema.ts'
import { type Chain, loadChain } from '../../karmada/chain/chain.ts'
import { isBuiltInKind, kindKey } from '../../karmada/chain/kinds.ts'
import { linkOf } from '../../karmada/chain/links.ts'
import type { Context } from '../../karmada/context.ts'
import type { Target } from '../../karmada/model.ts'
import { type InputName, type Operation, operationNames } from '../../karmada/operations.ts'
import type { Json, JsonObject, Path } from '../../kube/json.ts'
import type { Schema } from '../../kube/schema.ts'
import { absorb, EACH, emptyShape, reach, type Shape, type Steps, stepsOf } from '../flow/shape.ts'
import { Field, fieldsIn, isConstant, tablesIn, union, type Value } from '../flow/values.ts'
import { Budget, GIVEN_WORK, NOW } from '../probing/budget.ts'
import { type Source, sourceOf } from '../source/source.ts'
import { alwaysSetFields } from './known-kinds.ts'
import { Slot, type Traits } from './slot.ts'

/** What becomes of a member's status on its way into a status item. */
export type Reflection = 'script' | 'built-in' | 'whole' | 'unknown'

/** What must be loaded or looked up for a kind. */
interface Extras extends Pick<Traits, 'matches'> {
  schema?: Schema
  chain?: Chain
  /** A typical live object of a built-in kind. */
  typical?: JsonObject
}

/** All that the scripts, the CRD, the samples and Kubernetes itself say about the target's objects. */
export class Kind {
  readonly context: Context
  readonly target: Target
  readonly schema: Schema | undefined
  readonly typical: JsonObject | undefined
  /** The draft's scripts, and for its other operations those of the target's other customizations. */
  readonly sources: Partial<Record<Operation, Source>> = {}
  readonly reflection: Reflection
  /** The objects that the user gave, live ones first. */
  readonly samples: JsonObject[]
  /** Those of them that are known to come from a member cluster. */
  readonly members: JsonObject[]
  readonly root: Slot
  /** For making status items. */
  readonly reflections: Budget
  readonly #chain: Chain | undefined

  constructor(context: Context, { schema, chain, typical, matches }: Extras = {}) {
    const { draft, installed, bundled, release, objects, calls } = context
    this.context = context
    this.target = draft.target
    this.schema = schema
    this.typical = typical
    this.#chain = chain
    this.reflections = new Budget(GIVEN_WORK, release)
    const link = (operation: Operation) =>
      linkOf({ customizations: installed, bundled, release }, draft.target, operation)
    for (const operation of operationNames) {
      const script = draft.scripts[operation] || link(operation).servers[0]?.scripts[operation]
      this.sources[operation] = script ? sourceOf(script, operation) : undefined
    }
    const from = draft.scripts.InterpretStatus ? 'customization' : link('InterpretStatus').source
    const builtIn = from === 'built-in' && chain ? 'built-in' : 'unknown'
    this.reflection = this.sources.InterpretStatus ? 'script' : from === 'default' ? 'whole' : builtIn

    const given = calls.flatMap(({ args }) => [args.observed ?? [], args.desired ?? []].flat())
    const reported = calls.flatMap(({ args }) => args.items ?? []).map(({ status = null }) => ({ status }))
    this.samples = [...objects, ...given]
    // The status of AggregateStatus's object is the script's own.
    const others = calls.filter(({ operation }) => operation !== 'AggregateStatus')
    this.members = [...objects, ...others.map(({ args }) => args.observed ?? args.desired ?? {})]
    this.root = new Slot({
      shape: this.#mergedShape(),
      schema,
      seen: [
        ...this.samples,
        ...(this.reflection === 'script' ? [] : reported),
        ...(typical ? [typical] : []),
      ],
      live: [...objects],
      traits: {
        isBuiltIn: isBuiltInKind(draft.target),
        alwaysSet: alwaysSetFields.get(kindKey(draft.target)),
        matches,
      },
    })
  }

  /** What AggregateStatus asks of an item's status. */
  get itemStatus(): Field | undefined {
    return this.sources.AggregateStatus?.flow.inputs.status.children.get(EACH)?.children.get('status')
  }

  #mergedShape(): Shape {
    const shape = emptyShape()
    for (const { flow } of Object.values(this.sources).filter((source) => source !== undefined)) {
      absorb(absorb(shape, flow.inputs.desired), flow.inputs.observed)
    }
    const carry = (field: Field): void => {
      const steps = field.steps.slice(2)
      const origins =
        this.reflection === 'script' ? fieldsIn(this.reflectedAt(steps)) : [{ steps: field.steps.slice(1) }]
      if (origins.length === 0) field.children.forEach(carry)
      for (const { steps: origin } of origins) {
        for (let depth = 1; depth <= origin.length; depth++)
          reach(shape, origin.slice(0, depth)).uses.add('read')
        absorb(reach(shape, origin), field)
      }
    }
    if (this.itemStatus) carry(this.itemStatus)
    return shape
  }

  /** What ReflectStatus may put at a path of an item's status. */
  reflectedAt(steps: Steps): Value {
    return steps.reduce<Value>((value, step) => {
      const copied = fieldsIn(value).flatMap((field) => {
        const { stored = [] } = field.children.get(step) ?? {}
        return stored.length > 0 ? stored : new Field(field.input, [...field.steps, step])
      })
      const built = tablesIn(value).map((table) => {
        if (step === EACH) return table.values()
        // `for key, value in pairs(status) do copy[key] = value end` keeps each key.
        const loop = fieldsIn(table.rest).filter((field) => field.steps.at(-1) === EACH)
        const kept = loop.map((field) => new Field(field.input, field.steps.with(-1, step)))
        return table.entries.get(step) ?? (kept.length > 0 ? kept : table.rest)
      })
      return union(copied, ...built)
    }, this.sources.InterpretStatus?.flow.result ?? [])
  }

  /** The keys that ReflectStatus itself sets at a path of an item's status. */
  namedAt(steps: Steps): string[] {
    const value = this.reflectedAt(steps)
    const set = fieldsIn(value).flatMap(({ children }) =>
      [...children].filter(([, child]) => child.stored.length > 0),
    )
    const keys = [...tablesIn(value).flatMap(({ entries }) => [...entries]), ...set].map(([key]) => key)
    return [...new Set(keys.filter((key) => typeof key === 'string'))]
  }

  /** The field of a member's object that a path of an item's status is a copy of. */
  originOf(steps: Steps): Steps | undefined {
    return this.reflection === 'script' ? fieldsIn(this.reflectedAt(steps))[0]?.steps : ['status', ...steps]
  }

  /** The slot of a place in an input. A status item's other keys have none. */
  slotOf(input: InputName, path: Readonly<Path>): Slot | undefined {
    if (input !== 'status') return this.root.at(stepsOf(path))
    if (path[1] !== 'status') return undefined
    const steps = stepsOf(path.slice(2))
    const origin = this.originOf(steps)
    if (origin) return this.root.at(origin)
    const shape = emptyShape()
    absorb(reach(shape, ['status', ...steps]), this.itemStatus?.at(steps))
    for (const constant of this.reflectedAt(steps).filter(isConstant))
      reach(shape, ['status', ...steps]).constants.add(constant)
    return new Slot({ shape, seen: [], live: [] }).at(['status', ...steps])
  }

  /** The status of a member's item. Null if it has none, and undefined if the reflection fails. */
  reflect(observed: JsonObject): Json | undefined {
    const script = this.sources.InterpretStatus?.text
    const { reflections } = this
    if (script)
      return reflections.attempt(
        () => reflections.run('InterpretStatus', script, { observed }).results?.status,
      )
    if (this.reflection !== 'built-in') return observed.status ?? null
    return this.#chain?.call('InterpretStatus', { observed }, { now: NOW }).results?.status
  }
}

async function loadMatcher(): Promise<Traits['matches']> {
  const { compileRegexp } = await import('../../kube/go/regexp.ts')
  return (pattern, text) => {
    const compiled = compileRegexp(pattern)
    return 'error' in compiled || compiled.matcher(text).find()
  }
}

export async function loadKind(context: Context): Promise<Kind> {
  const { draft, crd, release } = context
  const schema = targetSchema(crd, draft.target)?.schema
  if (!isBuiltInKind(draft.target))
    return new Kind(context, { schema, matches: schema && (await loadMatcher()) })
  const chain = await loadChain({ customizations: [], release }, draft.target)
  const { builtInSample } = await import('../../karmada/chain/built-in/samples.ts')
  return new Kind(context, { schema, chain, typical: builtInSample(draft.target) })
}
