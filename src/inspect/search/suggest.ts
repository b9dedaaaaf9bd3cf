// Inputs for a user who has none: samples for the panes, and cases for the lines that no case runs.
import type { Context } from '../../karmada/context.ts'
import type { Samples } from '../../karmada/model.ts'
import type { JsonObject } from '../../kube/json.ts'
import { withoutStatus } from '../../resource/members.ts'
import { healthyMember } from './explore.ts'
import { samplesOf, type Trial } from './input.ts'
import { inputFor } from './starts.ts'
import { loadSubject } from './subject.ts'

/** A healthy object in a member cluster, with all that the scripts read. */
export const sampleObject = async (context: Context): Promise<JsonObject> =>
  healthyMember(await loadSubject(context))

/** Inputs for all operations at once. */
export async function firstSamples(context: Context): Promise<Samples> {
  const subject = await loadSubject(context)
  const observed = healthyMember(subject)
  const { items } = inputFor(subject, 'AggregateStatus', observed).args
  const { replicas } = inputFor(subject, 'ReviseReplica', observed).args
  return samplesOf({ args: { desired: withoutStatus(observed), observed, items, replicas } })
}

/** Those of the candidates that answer, and run a line that none before them does. */
export function coveringMore(covered: readonly Trial[], candidates: readonly Trial[]): Trial[] {
  const linesOf = ({ run }: Trial): number[] => (run.error ? [] : (run.trace?.ran ?? []))
  const ran = new Set(covered.flatMap(linesOf))
  return candidates.filter((trial) => {
    const { size } = ran
    for (const line of linesOf(trial)) ran.add(line)
    return ran.size > size
  })
}
