import { patternSize } from '../../kube/go/regexp.ts'
import { isObject, type Json } from '../../kube/json.ts'

/** For the CRDs of one text, and again for its objects. A real CRD of 1.4 MB comes to less than half. */
const MAX_WORKLOAD = 60_000
/** So that text alone meets the server’s own limit of 3 MiB first. */
const CHARACTERS_PER_VALUE = 60
const VALUES_PER_RULE = 50
const VALUES_PER_DOCUMENT = 30

export const OVER_WORKLOAD = 'Rulepad’s limit is 60,000 values at a time, where a rule counts as 50'

/** The work of checking a value, in values. Counting stops once it is over the limit. */
export function workloadOf(root: Json): number {
  let total = 0
  function visit(value: Json | undefined, key?: string): void {
    total++
    if (typeof value === 'string') {
      total += value.length / CHARACTERS_PER_VALUE
      if (key === 'rule' || key === 'messageExpression') total += VALUES_PER_RULE + value.length / 10
      if (key === 'pattern') total += Math.min(patternSize(value) / 4, MAX_WORKLOAD / 4)
    } else if (Array.isArray(value))
      for (let i = 0; i < value.length && total <= MAX_WORKLOAD; i++) visit(value[i])
    else if (isObject(value)) for (const name in value) if (total <= MAX_WORKLOAD) visit(value[name], name)
  }
  visit(root)
  return total
}

export const isOverWorkload = (document: Json): boolean => workloadOf(document) > MAX_WORKLOAD

/** The first items that fit the limit together, and the rest. */
export function withinWorkload<T>(items: T[], documentOf: (item: T) => Json): [T[], T[]] {
  let total = 0
  const end = items.findIndex((item) => {
    total += VALUES_PER_DOCUMENT + workloadOf(documentOf(item))
    return total > MAX_WORKLOAD
  })
  return end < 0 ? [items, []] : [items.slice(0, end), items.slice(end)]
}
