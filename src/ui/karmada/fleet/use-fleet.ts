import type { FleetFinding, FleetRequest } from '../../../fleet/fleet.ts'
import { defaultMembers } from '../../../fleet/members.ts'
import type { FleetReport } from '../../../fleet/report.ts'
import type { Member } from '../../../karmada/model.ts'
import { type Answer, useEngine } from '../../store/answers.ts'
import { embedded } from '../../store/environment.ts'
import { getWorkspace, updateWorkspace, useWorkspace } from '../../store/workspaces.ts'
import { usePanels } from '../panels.ts'

export function useFleetRequest(): FleetRequest {
  const {
    draft,
    samples,
    members = defaultMembers,
    componentGate,
  } = useWorkspace('karmada', (workspace) => workspace)
  return {
    scripts: draft.scripts,
    samples: { desired: samples.desired, observed: samples.observed },
    members,
    componentGate,
  }
}

/** An embed has no Fleet tab, so nothing is run for it. */
export const useFleet = (): Answer<FleetReport | { error: string }> => {
  const request = useFleetRequest()
  const urgent = usePanels(({ side }) => side === 'fleet')
  return useEngine('fleet', 'report', embedded ? undefined : request, { background: true, urgent })
}

export function useFleetFindings(): FleetFinding[] {
  const { value } = useFleet()
  return value && 'findings' in value ? value.findings : []
}

export const getMembers = (): Member[] => getWorkspace('karmada').members ?? defaultMembers

export const editMember = (index: number, change: Partial<Member>): void =>
  updateWorkspace('karmada', {
    members: getMembers().map((member, i) => (i === index ? { ...member, ...change } : member)),
  })
