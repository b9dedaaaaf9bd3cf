import { type Chain, loadChain } from '../../karmada/chain/chain.ts'
import { linkOf } from '../../karmada/chain/links.ts'
import type { Context } from '../../karmada/context.ts'
import type { Target } from '../../karmada/model.ts'
import { type InputName, type Operation, operationNames } from '../../karmada/operations.ts'
import { runScript } from '../../karmada/run.ts'
import type { Run } from '../../karmada/types.ts'
import type { Json, JsonObject, Path } from '../../kube/json.ts'
import type { Schema } from '../../kube/schema.ts'
import { Field } from '../../resource/field.ts'
import { type KindModel, loadModel } from '../../resource/model.ts'
import { type Steps, stepsOf } from '../../resource/steps.ts'
import { absorb, emptyUsage, reach } from '../../resource/usage.ts'
import { oncePer } from '../../text/collections.ts'
import { fieldsIn, isConstant, type Value } from '../flow/values.ts'
import { sourceOf } from '../source/source.ts'
import { NOW } from './budget.ts'
import { itemStatusOf, namedAt, reflectedAt, type Sources, usageOf } from './usage.ts'

/** What becomes of a member's status on its way into a status item. */
export type Reflection = 'script' | 'built-in' | 'whole' | 'unknown'

/** Every generated member is reflected, so one call may not take long. */
const MAX_STEPS_OF_REFLECTION = 200_000

/** A customization, with all that its scripts, the CRD and the samples say about its objects. */
export class Subject {
  readonly context: Context
  readonly target: Target
  readonly release: string | undefined
  readonly schema: Schema | undefined
  readonly kind: KindModel
  /** The draft's scripts, and for its other operations those of the target's other customizations. */
  readonly sources: Sources
  readonly reflection: Reflection
  readonly #chain: Chain
  #isReflectionSlow = false

  constructor(context: Context, sources: Sources, kind: KindModel, chain: Chain) {
    this.context = context
    this.target = context.draft.target
    this.release = context.release
    this.schema = kind.schema
    this.kind = kind
    this.sources = sources
    this.#chain = chain
    const from = context.draft.scripts.InterpretStatus
      ? 'customization'
      : linkIn(context, 'InterpretStatus').source
    const withoutScript = from === 'default' ? 'whole' : from === 'built-in' ? 'built-in' : 'unknown'
    this.reflection = sources.InterpretStatus ? 'script' : withoutScript
  }

  /** What AggregateStatus asks of an item's status. */
  get itemStatus(): ReturnType<typeof itemStatusOf> {
    return itemStatusOf(this.sources)
  }

  /** What ReflectStatus may put at a path of an item's status. */
  reflectedAt(steps: Steps): Value {
    return reflectedAt(this.sources, steps)
  }

  /** The keys that ReflectStatus itself sets at a path of an item's status. */
  namedAt(steps: Steps): string[] {
    return namedAt(this.reflectedAt(steps))
  }

  /** The field of a member's object that a path of an item's status is a copy of. */
  originOf(steps: Steps): Steps | undefined {
    return this.reflection === 'script' ? fieldsIn(this.reflectedAt(steps))[0]?.steps : ['status', ...steps]
  }

  /** The field of a place in an input. A status item's other keys have none. */
  fieldAt(input: InputName, path: Readonly<Path>): Field | undefined {
    if (input !== 'status') return this.kind.root.at(stepsOf(path))
    if (path[1] !== 'status') return undefined
    const steps = stepsOf(path.slice(2))
    const origin = this.originOf(steps)
    if (origin) return this.kind.root.at(origin)
    const usage = emptyUsage()
    const own = absorb(reach(usage, ['status', ...steps]), this.itemStatus?.at(steps))
    for (const constant of this.reflectedAt(steps).filter(isConstant)) own.constants.add(constant)
    return new Field({ usage }).at(['status', ...steps])
  }

  #reflecting(observed: JsonObject, recordReads: boolean): Run | undefined {
    const script = this.sources.InterpretStatus?.text
    if (!script || this.#isReflectionSlow) return undefined
    const options = { now: NOW, release: this.release, recordReads, maxSteps: MAX_STEPS_OF_REFLECTION }
    const run = runScript('InterpretStatus', script, { observed }, options)
    this.#isReflectionSlow = run.error?.timedOut === true
    return run
  }

  /** The run of the ReflectStatus script on a member, with what it read. */
  readonly reflecting = oncePer((observed: JsonObject) => this.#reflecting(observed, true))

  /** The status of a member's item. Null if it has none, and undefined if the reflection fails. */
  readonly reflect = oncePer((observed: JsonObject): Json | undefined => {
    if (this.reflection === 'script') return this.#reflecting(observed, false)?.results?.status
    if (this.reflection !== 'built-in') return observed.status ?? null
    return this.#chain.call('InterpretStatus', { observed }, { now: NOW }).results?.status
  })
}

const linkIn = (
  { draft, installed, bundled, release }: Context,
  operation: Operation,
): ReturnType<typeof linkOf> =>
  linkOf({ customizations: installed, bundled, release }, draft.target, operation)

function sourcesIn(context: Context): Sources {
  const sources: Sources = {}
  for (const operation of operationNames) {
    const script =
      context.draft.scripts[operation] || linkIn(context, operation).servers[0]?.scripts[operation]
    sources[operation] = script ? sourceOf(script, operation) : undefined
  }
  return sources
}

/** A subject whose objects also have what other versions of the customization read. */
export async function loadSubjectAmong(context: Context, versions: readonly Context[]): Promise<Subject> {
  const { draft, crd, release, objects, calls } = context
  const sources = sourcesIn(context)
  const usage = versions.reduce((all, version) => absorb(all, usageOf(sourcesIn(version))), usageOf(sources))
  const given = calls.flatMap(({ args }) => [args.observed ?? [], args.desired ?? []].flat())
  // Unless a script makes them, the statuses of items are those of members.
  const items = sources.InterpretStatus ? [] : calls.flatMap(({ args }) => args.items ?? [])
  const reported = items.flatMap(({ status }) => (status ? { status } : []))
  const [kind, chain] = await Promise.all([
    loadModel({ target: draft.target, crd, live: [...objects], samples: [...given, ...reported], usage }),
    loadChain({ customizations: [], release }, draft.target),
  ])
  return new Subject(context, sources, kind, chain)
}

export const loadSubject: (context: Context) => Promise<Subject> = oncePer((context) =>
  loadSubjectAmong(context, []),
)
