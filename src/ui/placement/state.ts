import { create } from 'zustand'
import { writeTime } from '../../placement/time.ts'
import type { Range } from '../../text/positions.ts'
import type { PlacementReview } from '../../views/placement/review.ts'
import { call } from '../../worker/call.ts'
import { uncover } from '../controls/layout/area.tsx'
import { revealInEditor } from '../editor/requests.ts'
import { type Answer, ask, useAnswer, whileShown } from '../store/answers.ts'
import { notify } from '../store/notices.ts'
import { getWorkspace, updateWorkspace, useWorkspace } from '../store/workspaces.ts'

export const EDITOR_PATH = 'placement/resources'

export const useCompactTab = create<{ tab: 'resources' | 'result' | 'problems' }>(() => ({ tab: 'result' }))

const thisSecond = (): number => Math.floor(Date.now() / 1000) * 1000

/** Read on purpose and not at every change, so that the same question is not asked anew each second. */
const usePresent = create<{ present: number }>(() => ({ present: thisSecond() }))

export const refreshPresent = (): void => usePresent.setState({ present: thisSecond() })

export function useClock(): { time: number; isPresent: boolean } {
  const set = useWorkspace('placement', ({ now }) => Date.parse(now ?? ''))
  const { present } = usePresent()
  return Number.isNaN(set) ? { time: present, isPresent: true } : { time: set, isPresent: false }
}

/** Without a time, the clock follows the present again. */
export function setClock(time?: number): void {
  if (time === undefined) refreshPresent()
  const now = time === undefined ? undefined : writeTime(time)
  updateWorkspace('placement', { now })
}

whileShown(
  'placement',
  ({ resources, placement, now }) => {
    const set = Date.parse(now ?? '')
    const time = Number.isNaN(set) ? usePresent.getState().present : set
    void ask('placement', 'review', { resources, placement, now: writeTime(time) })
  },
  usePresent,
)

export const useReview = (): Answer<PlacementReview> => useAnswer('placement', 'review')

export function showInResources(range?: Range): void {
  useCompactTab.setState({ tab: 'resources' })
  uncover('resources')
  revealInEditor(EDITOR_PATH, range)
}

async function writeWeight(prioritizer: string, weight: number): Promise<void> {
  const { resources, placement } = getWorkspace('placement')
  const reply = await call('placement', 'withWeight', { resources, placement, prioritizer, weight })
  if (reply.status === 'done' && getWorkspace('placement').resources === resources) {
    updateWorkspace('placement', { resources: reply.value })
  } else {
    const message = `The weight of ${prioritizer} was not changed. Try again.`
    notify({ topic: 'change', severity: 'warning', message })
  }
}

let lastWrite: Promise<void> = Promise.resolve()

/** Changes take turns, so that each edits the text that the one before it left. */
export function setWeight(prioritizer: string, weight: number): void {
  lastWrite = lastWrite.then(() => writeWeight(prioritizer, weight))
}
