import { choosePlacement, readHub, type Selection } from '../../placement/hub.ts'
import { Misconfiguration } from '../../placement/misconfiguration.ts'
import { planFor } from '../../placement/scheduler.ts'
import { POLICY_PATH } from '../../placement/weights.ts'
import { applyEdits } from '../../text/edits.ts'

interface WeightChange extends Selection {
  prioritizer: string
  weight: number
}

/** The resources with one prioritizer's weight changed. One that Additive mode added gets an entry of its own. */
export function withWeight({
  resources,
  placement: chosen,
  prioritizer: name,
  weight,
}: WeightChange): string {
  const { hub } = readHub(resources)
  const [, placement] = choosePlacement(hub, chosen) ?? []
  if (!placement) return resources
  const plan = planFor(hub, placement)
  const prioritizer =
    plan instanceof Misconfiguration ? undefined : plan.prioritizers.find((each) => each.name === name)
  if (!prioritizer) return resources

  const { source, spec } = placement
  const { entry } = prioritizer
  const index = entry?.index ?? spec.prioritizerPolicy?.configurations?.length ?? 0
  const path = [...POLICY_PATH, 'configurations', index]
  const change = entry
    ? { path: [...path, 'weight'], value: entry.weight + weight - prioritizer.weight }
    : { path, value: { scoreCoordinate: { builtIn: name }, weight } }
  return applyEdits(resources, source.editsFor([change]))
}
