// The entry point `rulepad/crd`.
import { fieldOf } from '../../crd/field-error.ts'
import { describeGap } from '../../crd/not-checked.ts'
import { submit } from '../../crd/submit.ts'
import { answerTo, type CrdRequest, type Validation as ServerAnswer, textsOf } from '../../crd/validate.ts'
import { isError } from '../../text/diagnostic.ts'
import type { CrdFinding } from './findings.ts'
import { remarksOn } from './review.ts'

export type { CrdRequest, ServerError } from '../../crd/validate.ts'

export interface Validation extends ServerAnswer {
  /** The warnings and notes that the page shows beside the server's answer. `place` names the text. */
  findings?: CrdFinding[]
}

/** What the Kubernetes API server would answer to a CRD and then to a create or an update of an object. */
export async function validate(request: CrdRequest): Promise<Validation> {
  const texts = textsOf(request)
  if (!('crd' in texts)) return texts
  const submission = submit(texts)
  const answer = answerTo(submission)
  const remarks = remarksOn(submission)
  // The errors are in the answer already, in the server's form.
  const findings = remarks.findings.filter((finding) => !isError(finding))
  const notChecked = [
    ...(answer.notChecked ?? []),
    ...remarks.unused.map(({ message }) => ({ field: '', message })),
    ...remarks.unsearched.map((gap) => ({ field: fieldOf(gap), message: describeGap(gap) })),
  ]
  return { ...answer, ...(findings.length > 0 && { findings }), ...(notChecked.length > 0 && { notChecked }) }
}
