import type { CheckedCrd } from './acceptance/check-crd.ts'
import { Place } from './field-error.ts'
import { bytesOf, MAX_STORED_BYTES } from './request/request-size.ts'
import type { Sent } from './send.ts'

/** Something that the API server decides and Rulepad cannot. */
export interface Gap {
  place: Place
  reason: string
}

export const OUT_OF_STEPS = 'Rulepad’s limit on work was reached'

const storageGaps = (bytes: number): Gap[] =>
  bytes > MAX_STORED_BYTES
    ? [{ place: Place.root, reason: 'it is over 1.5 MiB, which etcd refuses unless told otherwise' }]
    : []

export function objectGaps({ route, admission }: Pick<Sent, 'route' | 'admission'>): Gap[] {
  const gaps = (admission?.ruleRuns ?? []).flatMap((run): Gap[] => {
    if (run.status === 'not-checked') return [{ place: run.place, reason: run.reason }]
    if (!('error' in run) || !run.fallback || run.fallback.isKnown) return []
    return [
      {
        place: run.place,
        reason: `the server may use the rule’s messageExpression, but ${run.fallback.reason}`,
      },
    ]
  })
  if (admission?.rulesStopped === 'steps' && gaps.length === 0)
    gaps.push({ place: Place.root, reason: OUT_OF_STEPS })
  if (admission?.stored) gaps.push(...storageGaps(bytesOf(admission.stored)))
  if (!route?.isConverted || !admission?.stored) return gaps
  const reason = 'a conversion webhook turns this version into the stored one'
  return [...gaps, { place: Place.root.child('apiVersion'), reason }]
}

export const crdGaps = ({ schemas, bytes, errors }: CheckedCrd): Gap[] => [
  ...[...new Set(schemas.values())]
    .flatMap(({ rules }) => rules)
    .flatMap(({ place, notChecked }) => (notChecked ? { place, reason: notChecked } : [])),
  ...(errors.length === 0 ? storageGaps(bytes) : []),
]

export const describeGap = ({ reason }: Gap): string => `not checked here: ${reason}`
