import type { ReactNode } from 'react'
import { verdictOf } from '../../../text/verdict.ts'
import type { Review } from '../../../views/review.ts'
import { Count } from '../layout/tabs.tsx'
import { Mark } from './mark.tsx'

export function ProblemsCount({ findings = [], notChecked = [] }: Partial<Review>): ReactNode {
  const { errors, warnings, isFinished } = verdictOf({ findings, notChecked })
  if (!isFinished && errors === 0) return <Mark kind="unchecked" label="did not finish" />
  return <Count of={errors + warnings} kind={errors > 0 ? 'error' : 'plain'} />
}
