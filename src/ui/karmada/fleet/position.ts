import { create } from 'zustand'
import { useWorkspaceId } from '../../store/workspaces.ts'

/** Where the user is in the Fleet tab. It is not saved, and holds for one workspace. */
interface Position {
  /** Absent: the incident if there is one. */
  mode?: 'story' | 'incident'
  /** Absent: the last. */
  step?: number
  /** Absent: the pane of policies is open if the user has some. */
  showsPolicies?: boolean
}

const usePositions = create<Position & { workspaceId?: string }>(() => ({}))

export function usePosition(): [Position, (change: Position) => void] {
  const workspaceId = useWorkspaceId()
  const saved = usePositions()
  const position = saved.workspaceId === workspaceId ? saved : {}
  return [position, (change) => usePositions.setState({ ...position, ...change, workspaceId }, true)]
}
