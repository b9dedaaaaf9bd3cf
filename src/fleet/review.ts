import type { Context, Examination } from '../karmada/context.ts'
import type { Member } from '../karmada/model.ts'
import { runFleet } from './fleet.ts'
import { defaultMembers } from './members.ts'

/** The faults that show only when the operations run together. */
export function reviewFleet(
  { draft, calls }: Context,
  { members = defaultMembers, componentGate }: { members?: Member[]; componentGate?: boolean },
): Examination {
  const first = (input: 'desired' | 'observed'): string =>
    calls.find(({ samples }) => samples[input].trim())?.samples[input] ?? ''
  const samples = { desired: first('desired'), observed: first('observed') }
  const fleet = runFleet({ scripts: draft.scripts, samples, members, componentGate })
  if ('error' in fleet) return { findings: [], notChecked: [{ id: 'fleet-not-run', message: fleet.error }] }
  const stopped = { id: 'fleet-not-run', message: 'The fleet stopped early, because a script is slow.' }
  return { findings: fleet.findings, notChecked: fleet.stoppedEarly ? [stopped] : [] }
}
