import type { Samples } from '../karmada/model.ts'
import type { Args } from '../karmada/types.ts'
import { toYaml } from '../kube/to-yaml.ts'

/** A call's arguments as the texts of the sample panes. */
export const samplesOf = ({ desired, observed, items = [], replicas = 0 }: Args): Samples => ({
  desired: desired ? toYaml(desired) : '',
  observed: observed ? toYaml(observed) : '',
  status: items.map((item) => toYaml(item)).join('---\n'),
  replicas,
})
