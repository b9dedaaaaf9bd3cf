import { stepsPerSecond } from '../lua/meter.ts'
import type { Unchecked } from '../text/diagnostic.ts'
import { OutOfSteps } from './control-plane/caller.ts'
import { ControlPlane } from './control-plane/control-plane.ts'
import { COMPONENT_GATE, QUOTA_GATE } from './control-plane/controllers.ts'
import { loadControllers } from './control-plane/load.ts'
import { type PropagateRequest, readPropagateRequest } from './request.ts'
import { type Snapshot, snapshotOf } from './snapshot.ts'

export type { PropagateRequest, PropagateStep } from './request.ts'
export type { Snapshot }

export type Propagation =
  | { snapshots: Snapshot[]; notChecked: Unchecked[]; error?: undefined }
  | { snapshots?: undefined; error: string }

const TOTAL_STEPS = 10 * stepsPerSecond

/** What a Karmada control plane stores once a template is created, and after each step. */
export async function propagate(request: PropagateRequest): Promise<Propagation> {
  const read = readPropagateRequest(request)
  if ('error' in read) return read
  const { installation, start, changes } = read
  const loaded = await loadControllers(installation, start.template, { totalSteps: TOTAL_STEPS })
  if (loaded.crdError) return { error: loaded.crdError }
  const [fault] = loaded.controllers.server.faults
  if (fault) return { error: `The API server refuses the template: ${fault.message}` }
  const plane = ControlPlane.create(loaded.controllers, start)
  if ('error' in plane) return plane
  try {
    for (const change of [undefined, ...changes]) plane.advance(change)
  } catch (error) {
    if (error instanceof OutOfSteps) return { error: error.message }
    throw error
  }
  const gates = installation.gates
    .filter((gate) => gate !== COMPONENT_GATE && gate !== QUOTA_GATE)
    .map((gate) => ({ id: 'gate-not-modelled', message: `The feature gate ${gate} is not modelled.` }))
  // Moments share their parts, which a caller must be free to change.
  const snapshots = JSON.parse(JSON.stringify(plane.moments.map(snapshotOf)))
  return { snapshots, notChecked: [...read.notChecked, ...loaded.notChecked(), ...gates] }
}
