import type { Chain } from '../../karmada/chain/chain.ts'
import { generationAnnotation } from '../../karmada/chain/kinds.ts'
import type { Context } from '../../karmada/context.ts'
import type { Operation } from '../../karmada/operations.ts'
import type { Args, Results, StatusItem } from '../../karmada/types.ts'
import { getIn, type JsonObject } from '../../kube/json.ts'
import { patched, withoutAt } from '../../kube/objects.ts'
import type { BuiltInKind } from '../../resource/built-in/kinds.ts'
import { NOW } from '../search/budget.ts'
import { losses } from './losses.ts'

/** The chain with the user's scripts, and the one that they replace. */
export interface Chains {
  scripted: Chain
  replaced: Chain
}

/** An input on which a script lacks what the replaced rule gives. */
export interface Shortfall {
  lost: string[]
  args: Args
  /** The input's short name. */
  name: string
  /** Whether the input is the user's own, and not made up. */
  isOwn?: boolean
}

/** `lost` is absent where the script or the rule fails, which other findings report. */
type Comparison = Omit<Shortfall, 'lost'> & { lost?: string[] }

const options = { now: NOW, maxSteps: 200_000 }

const answer = (chain: Chain, operation: Operation, args: Args): Results | undefined =>
  chain.call(operation, args, options).results

function compare({ scripted, replaced }: Chains, operation: Operation, args: Args): string[] | undefined {
  const [rule, script] = [replaced, scripted].map((chain) => answer(chain, operation, args))
  return rule && script && losses[operation]?.(rule, script, args)
}

const templateOf = (live: JsonObject): JsonObject => withoutAt(live, [], ['status'])

/** The sample's template is at this generation, and its status at the one before. */
const GENERATION = 3

const isBehind = (member: JsonObject): boolean =>
  getIn(member, ['status', 'observedGeneration']) !== getIn(member, ['metadata', 'generation']) ||
  getIn(member, ['metadata', 'annotations', generationAnnotation]) !== String(GENERATION)

const advances = (results: Results | undefined): boolean =>
  Number(getIn(results, ['aggregatedStatus', 'status', 'observedGeneration'])) >= GENERATION

/** The two status scripts may rename fields between them, so they are judged by what reaches the template. */
function compareStatus(
  chains: Chains,
  operation: Operation,
  members: JsonObject[],
  template: JsonObject,
): Omit<Comparison, 'name'> {
  const tracksGenerations = getIn(members[0], ['status', 'observedGeneration']) !== undefined
  const desired = tracksGenerations
    ? { ...template, status: { observedGeneration: GENERATION - 1 } }
    : template
  const itemsBy = (chain: Chain): StatusItem[] | undefined => {
    const reflected = members.map((observed) => answer(chain, 'InterpretStatus', { observed }))
    if (reflected.includes(undefined)) return undefined
    return reflected.map((each, index) => ({
      clusterName: `member${index + 1}`,
      applied: true,
      ...(each?.status ? { status: each.status } : {}),
    }))
  }
  const [ruleItems, items] = [chains.replaced, chains.scripted].map(itemsBy)
  const rule = ruleItems && answer(chains.replaced, 'AggregateStatus', { desired, items: ruleItems })
  const lostWith = (given: StatusItem[] | undefined): string[] | undefined => {
    const script = given && answer(chains.scripted, 'AggregateStatus', { desired, items: given })
    const lost = rule && script && losses.AggregateStatus?.(rule, script, { desired })
    const hurries = members.some(isBehind) && advances(script) && !advances(rule)
    return lost && hurries
      ? [...lost, 'the wait for every member before `observedGeneration` advances']
      : lost
  }
  const lost = lostWith(items)
  // What is lost even with the built-in reflection is the aggregation's doing.
  const anyway = lostWith(ruleItems) ?? lost ?? []
  if (operation === 'AggregateStatus')
    return { args: { desired, items }, lost: lost?.filter((each) => anyway.includes(each)) }
  return { args: { observed: members.at(-1) }, lost: lost?.filter((each) => !anyway.includes(each)) }
}

/** Runs the script and the built-in rule on each input that the rule acts on. */
function* comparisonsOn(
  live: JsonObject,
  chains: Chains,
  operation: Operation,
  builtIn: BuiltInKind,
): Generator<Comparison> {
  const kind = String(live.kind)
  const template = templateOf(live)
  const on = (name: string, args: Args): Comparison => ({
    name,
    args,
    lost: compare(chains, operation, args),
  })

  if (operation === 'Retain') {
    for (const [name, patch] of Object.entries(builtIn.templates ?? {}))
      yield on(name, { desired: patched(template, patch), observed: live })
  } else if (operation === 'InterpretHealth') {
    for (const [name, patch] of Object.entries(builtIn.unhealthy ?? {}))
      yield on(name, { observed: patched(live, patch) })
  } else if (operation === 'InterpretStatus' || operation === 'AggregateStatus') {
    for (const [name, patches] of Object.entries(builtIn.members ?? {})) {
      const members = patches.map((patch) => patched(live, patch))
      yield { name, ...compareStatus(chains, operation, members, template) }
    }
  } else {
    yield on(`a typical ${kind}`, {
      desired: template,
      ...(operation === 'ReviseReplica' && { replicas: 2 }),
    })
  }
  if (operation !== 'InterpretReplica') return
  for (const [name, patch] of Object.entries(builtIn.capped ?? {})) {
    const args = { desired: patched(template, patch) }
    const [rule, script] = [chains.replaced, chains.scripted].map(
      (chain) => answer(chain, operation, args)?.replica,
    )
    yield { name, args, lost: Number(script) > Number(rule) ? ['the cap on the count'] : [] }
  }
}

/** The user's own inputs come first. Undefined if the script could be compared on none. */
export function shortfallsOf(
  { calls, objects }: Context,
  chains: Chains,
  operation: Operation,
  builtIn: BuiltInKind | undefined,
): Shortfall[] | undefined {
  // The items that a user typed are in the shape of their own reflection, which the replaced rule may not read.
  const ownItems =
    operation === 'AggregateStatus' && chains.scripted.sourceOf('InterpretStatus') === 'customization'
  const comparisons: Comparison[] = calls
    .filter((call) => call.operation === operation && !ownItems)
    .map(({ args }) => ({ name: 'your input', isOwn: true, args, lost: compare(chains, operation, args) }))

  if (builtIn?.typical) {
    const { typical } = builtIn
    const given = objects[0] ?? calls.map(({ args }) => args.observed ?? args.desired)[0]
    // A script may need fields of the user's own, and may also spare the objects that have them.
    for (const live of given ? [typical, patched(given, typical)] : [typical]) {
      comparisons.push(...comparisonsOn(live, chains, operation, builtIn))
    }
  }
  const made = comparisons.filter((each): each is Shortfall => each.lost !== undefined)
  return made.length > 0 ? made.filter(({ lost }) => lost.length > 0) : undefined
}
