import type { StatusItem } from '../../karmada/types.ts'
import type { Check } from '../check.ts'
import { failureFrom } from '../probing/absence.ts'
import { failureOf } from '../probing/failure.ts'

const silent = (clusterName: string): StatusItem => ({ clusterName, health: 'Unknown' })

export const statusItemsUnguarded: Check = {
  review: (lab) => failureFrom(lab, 'items'),

  *probe(lab) {
    if (lab.operation !== 'AggregateStatus' || (lab.given.focus.size === 0 && !lab.isFirst('items'))) return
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
    for (const [name, variant] of variants)
      yield* failureOf(lab, lab.probe(name, { ...args, items: variant }))
  },
}
