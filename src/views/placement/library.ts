// The entry point `rulepad/placement`.

import { readHub } from '../../placement/hub.ts'
import {
  schedule as askHub,
  type Schedule as HubAnswer,
  placementNamed,
  type ScheduleRequest,
} from '../../placement/schedule.ts'
import type { Review } from '../review.ts'
import { review } from './review.ts'

export type { ScheduleRequest }

/** `findings` and `notChecked` are what the page shows beside the decision. Each is there only if it has entries. */
export type Schedule = HubAnswer & Partial<Review>

/** Which clusters OCM's placement controller would pick. */
export async function schedule(request: ScheduleRequest): Promise<Schedule | { error: string }> {
  const answer = await askHub(request)
  if ('error' in answer) return answer
  const [placement] = placementNamed(readHub(request.resources).hub, request.placement) ?? []
  const { findings, notChecked } = review({ ...request, placement })
  return { ...answer, ...(findings.length > 0 && { findings }), ...(notChecked.length > 0 && { notChecked }) }
}
