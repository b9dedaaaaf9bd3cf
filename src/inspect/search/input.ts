import { noSamples, type Samples } from '../../karmada/model.ts'
import type { InputName } from '../../karmada/operations.ts'
import type { Args, Run } from '../../karmada/types.ts'
import type { Json, JsonObject, Path } from '../../kube/json.ts'
import { toYaml } from '../../kube/to-yaml.ts'
import { groupBy } from '../../text/collections.ts'

/** The arguments of a call, with the members that its status items were reflected from. */
export interface Call {
  args: Args
  /** One for each item, if they are known. A cluster that has not reported has none. */
  members?: (JsonObject | undefined)[]
}

export interface Input extends Call {
  /** A noun phrase: "an object without status". */
  name: string
  /** The user typed it for this operation, it is a live object of theirs, or Rulepad made or changed it. */
  origin: 'call' | 'sample' | 'generated'
  /** As the user typed it. */
  samples?: Samples
  /** A call that stands in a test case and not in the panes. */
  isOnlyInCases?: boolean
  /** The input that `change` made this one from. */
  parent?: Input
  change?: Change
}

/** One run of a script. */
export interface Trial extends Input {
  run: Run
}

/** One step from an input to another. */
export interface Change {
  /** What is changed, and how: "an object" and "without status". */
  holder: string
  words: string
  /** The field that is set, if it is one. For a member, the path is its index and then the path in its object. */
  input?: InputName
  path?: Path
  value?: Json
  /** Gives nothing if the result could not exist. */
  apply(call: Call): Call | undefined
}

export const startOf = (input: Input): Input => (input.parent ? startOf(input.parent) : input)

/** From its start to the input. */
export const changesIn = ({ parent, change }: Input): Change[] =>
  parent && change ? [...changesIn(parent), change] : []

function nameOf(changes: Change[]): string {
  // Of two changes to one field, the later one stands.
  const standing = groupBy(changes, (change) => (change.path ? `${change.input} ${change.path}` : change))
  return groupBy(
    standing.flatMap((each) => each.slice(-1)),
    ({ holder }) => holder,
  )
    .map((each) => `${each[0].holder} ${each.flatMap(({ words }) => words || []).join(' and ')}`.trim())
    .join(', and ')
}

export function withChange(parent: Input, change: Change): Input | undefined {
  const call = change.apply(parent)
  const name = nameOf([...changesIn(parent), change])
  return call && { name, origin: 'generated', args: call.args, members: call.members, parent, change }
}

/** The inputs that have all of an input's changes but one. */
export function* withOneChangeLess(input: Input): Generator<Input> {
  const changes = changesIn(input)
  for (const index of changes.keys()) {
    const rest = changes.toSpliced(index, 1)
    const replayed = rest.reduce<Input | undefined>(
      (each, change) => each && withChange(each, change),
      startOf(input),
    )
    if (replayed) yield replayed
  }
}

/** An input as text. What the search left alone stays as the user typed it. */
export function samplesOf(input: Pick<Input, 'args' | 'samples' | 'parent'>): Samples {
  const { args } = input
  const start = input.parent ? startOf(input.parent) : input
  const typed = start.samples ? start.args : {}
  const samples = {
    ...noSamples,
    ...start.samples,
    ...(args.replicas !== undefined && { replicas: args.replicas }),
  }
  if (args.desired !== typed.desired) samples.desired = toYaml(args.desired)
  if (args.observed !== typed.observed) samples.observed = toYaml(args.observed)
  if (args.items !== typed.items) {
    samples.status =
      args.items?.length === 0 ? '[]\n' : (args.items ?? []).map((item) => toYaml(item)).join('---\n')
  }
  return samples
}
