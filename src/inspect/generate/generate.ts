import type { Context } from '../../karmada/context.ts'
import { noSamples, type Samples } from '../../karmada/model.ts'
import type { Operation } from '../../karmada/operations.ts'
import { runScript } from '../../karmada/run.ts'
import type { Run } from '../../karmada/types.ts'
import type { JsonObject } from '../../kube/json.ts'
import { NOW, SEARCH_WORK } from '../probing/budget.ts'
import { samplesOf } from '../probing/samples.ts'
import { explore, givenStarts } from './explore.ts'
import { type Kind, loadKind } from './kind.ts'
import { argsFor, fullArgs, memberObject, withoutStatus } from './starts.ts'
import type { Variation } from './variations.ts'

const QUICK = { now: NOW, maxSteps: SEARCH_WORK }

export interface GeneratedInput extends Variation {
  samples: Samples
  /** False if it is one of the context's calls. */
  isGenerated: boolean
  /** Whether the script fails on it, which may be the fault of a guess. */
  fails: boolean
  /** The lines that it runs and no earlier input does. */
  lines: number[]
}

export interface GeneratedInputs {
  /** The user's own first. */
  inputs: GeneratedInput[]
  /** The lines that no input reached. */
  missed: number[]
}

/** Inputs that take an operation's script along each of its paths. The context's CRD, objects and calls refine them. */
export async function generateInputs(context: Context, operation: Operation): Promise<GeneratedInputs> {
  const kind = await loadKind(context)
  const source = kind.sources[operation]
  const { seeds, missed } = source
    ? explore(kind, source, givenStarts(kind, source), fullArgs(kind, operation))
    : { seeds: [], missed: [] }
  return {
    inputs: seeds.map(({ name, args, samples, origin, run, lines }) => ({
      name,
      args,
      samples: samples ?? samplesOf(args, {}, noSamples),
      isGenerated: origin !== 'call',
      fails: run.error !== undefined,
      lines,
    })),
    missed,
  }
}

/** Healthy by the target's own InterpretHealth, if any generated object is. */
export function healthyMember(kind: Kind): JsonObject {
  const member = memberObject(kind)
  const script = kind.sources.InterpretHealth
  const isHealthy = ({ results }: Run): boolean => results?.healthy === true
  if (!script || isHealthy(runScript(script.operation, script.text, { observed: member }, QUICK)))
    return member
  const { seeds } = explore(kind, script, [], { observed: member })
  return seeds.find(({ run }) => isHealthy(run))?.args.observed ?? member
}

/** A healthy object in a member cluster, with all that the scripts read. */
export const sampleObject = async (context: Context): Promise<JsonObject> =>
  healthyMember(await loadKind(context))

/** Inputs for all operations at once, for a workspace that has none. */
export async function firstSamples(context: Context): Promise<Samples> {
  const kind = await loadKind(context)
  const observed = healthyMember(kind)
  const { items } = argsFor(kind, 'AggregateStatus', observed)
  const { replicas } = argsFor(kind, 'ReviseReplica', observed)
  return samplesOf({ desired: withoutStatus(observed), observed, items, replicas }, {}, noSamples)
}
