import { type Fleet, type FleetRequest, runFleet } from '../../fleet/fleet.ts'
import { type FleetReport, reportOn } from '../../fleet/report.ts'
import { detailOf, type StepAddress, type StepDetail } from '../../fleet/step-detail.ts'
import { toYaml } from '../../kube/to-yaml.ts'

let last: { key: string; fleet: Fleet | { error: string } } | undefined

/** Opening a step must show the call that the picture shows, so the last fleet is kept. */
function fleetFor(request: FleetRequest): Fleet | { error: string } {
  const key = JSON.stringify(request)
  if (last?.key !== key) last = { key, fleet: runFleet(request) }
  return last.fleet
}

export function report(request: FleetRequest): FleetReport | { error: string } {
  const fleet = fleetFor(request)
  return 'error' in fleet ? fleet : reportOn(fleet)
}

export function step({
  request,
  address,
}: {
  request: FleetRequest
  address: StepAddress
}): StepDetail | undefined {
  const fleet = fleetFor(request)
  return 'error' in fleet ? undefined : detailOf(fleet, address)
}

/** The text that editing a member's live object starts from. */
export function derivedLive({ request, cluster }: { request: FleetRequest; cluster: number }): string {
  const fleet = fleetFor(request)
  const derived = 'error' in fleet ? undefined : fleet.clusters[cluster]?.derived
  return derived ? toYaml(derived) : ''
}
