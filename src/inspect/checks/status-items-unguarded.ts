import type { StatusItem } from '../../karmada/types.ts'
import type { Check } from '../check.ts'
import { failureFrom } from '../probing/absence.ts'
import { failureOf } from '../probing/failure.ts'

const silent = (clusterName: string): StatusItem => ({ clusterName, health: 'Unknown' })

export const statusItemsUnguarded: Check = {
  review: (lab) => failureFrom(lab, 'items'),

  *probe(lab) {
    if (lab.operation !== 'AggregateStatus') return
    const { args } = lab.given
    const items = args.items ?? []
    // The names keep the list sorted, as Karmada's is.
    const variants: [string, StatusItem[] | undefined][] = [
      ['a binding with no status items yet', undefined],
      ['an empty list of status items', []],
      ['a first cluster that has not reported', [silent('0-new'), ...items]],
      ['a last cluster that has not reported', [...items, silent('zz-new')]],
      ['a single cluster that has not reported', [silent('new')]],
    ]
    for (const [name, variant] of variants) {
      // Inputs that run no new line differ from an earlier one only in their values.
      const differs = (variant?.length ?? 0) > 1 ? lab.given.lines : args.desired?.status
      if (lab.isFirst(name, differs)) yield* failureOf(lab, lab.probe(name, { ...args, items: variant }))
    }
  },
}
