import type { Samples } from '../../karmada/model.ts'
import type { Args } from '../../karmada/types.ts'
import { toYaml } from '../../kube/to-yaml.ts'

/** A probe's input as text. What the probe left alone stays as the user typed it. */
export function samplesOf(args: Args, given: Args, typed: Samples): Samples {
  const samples = { ...typed, replicas: args.replicas ?? typed.replicas }
  if (args.desired !== given.desired) samples.desired = toYaml(args.desired)
  if (args.observed !== given.observed) samples.observed = toYaml(args.observed)
  if (args.items !== given.items) {
    samples.status =
      args.items?.length === 0 ? '[]\n' : (args.items ?? []).map((item) => toYaml(item)).join('---\n')
  }
  return samples
}
