import type { FleetRequest } from '../../../karmada/fleet/fleet.ts'
import { defaultMembers } from '../../../karmada/fleet/members.ts'
import type { Member } from '../../../karmada/model.ts'
import { getWorkspace, updateWorkspace, useWorkspace } from '../../store/workspaces.ts'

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

export const getMembers = (): Member[] => getWorkspace('karmada').members ?? defaultMembers

export const editMember = (index: number, change: Partial<Member>): void =>
  updateWorkspace('karmada', {
    members: getMembers().map((member, i) => (i === index ? { ...member, ...change } : member)),
  })
