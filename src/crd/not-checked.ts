import { Place } from './field-error.ts'
import type { Submission } from './submit.ts'

/** Something that the API server decides and Rulepad cannot. */
interface Gap {
  input: 'crd' | 'object'
  place: Place
  reason: string
}

export function objectGaps({ route, admission }: Pick<Submission, 'route' | 'admission'>): Gap[] {
  const gaps = (admission?.ruleRuns ?? []).flatMap((run): Gap[] =>
    run.status === 'not-checked' ? [{ input: 'object', place: run.place, reason: run.reason }] : [],
  )
  if (!route?.isConverted || !admission?.stored) return gaps
  const reason = 'a conversion webhook turns this version into the stored one'
  return [...gaps, { input: 'object', place: Place.root.child('apiVersion'), reason }]
}

export const crdGaps = ({ schemas }: Submission['crds'][number]): Gap[] =>
  [...new Set(schemas.values())]
    .flatMap(({ rules }) => rules)
    .flatMap(({ place, notChecked }): Gap[] =>
      notChecked ? [{ input: 'crd', place, reason: notChecked }] : [],
    )

export const describeGap = ({ reason }: Gap): string => `not checked here: ${reason}`
