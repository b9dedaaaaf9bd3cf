import { describeOperation } from '../../inspect/describe/describe.ts'
import { explore } from '../../inspect/search/explore.ts'
import { type Input, samplesOf } from '../../inspect/search/input.ts'
import { loadSubject } from '../../inspect/search/subject.ts'
import type { Context } from '../../karmada/context.ts'
import type { Samples, Target, TestCase } from '../../karmada/model.ts'
import { inputsOf, type Operation } from '../../karmada/operations.ts'
import type { Unchecked } from '../../text/diagnostic.ts'
import { suiteOf } from './suite.ts'

export interface DescribedRow {
  target: Target
  operation: Operation
  /** A field, or for InterpretHealth a condition. Of those, the first that holds decides. */
  subject: string
  does: string
  detail?: string
  /** A call that shows it, as the texts that `interpret` takes. */
  input: Partial<Samples>
}

/** What one script does. */
export interface Description {
  target: Target
  operation: Operation
  rows: DescribedRow[]
  notChecked: Unchecked[]
}

/** Without `status`, the script gets nil for its items. */
export function textsOf(operation: Operation, input: Input): Partial<Samples> {
  const samples = samplesOf(input)
  return Object.fromEntries(
    inputsOf(operation).flatMap((name) => (samples[name] === '' ? [] : [[name, samples[name]]])),
  )
}

export async function describeScript(context: Context, operation: Operation): Promise<Description> {
  const { target } = context.draft
  const { rows, notChecked } = describeOperation(await loadSubject(context), operation)
  return {
    target,
    operation,
    rows: rows.map(({ shownBy, ...row }) => ({
      target,
      operation,
      ...row,
      input: textsOf(operation, shownBy),
    })),
    notChecked,
  }
}

/** A case for each row that has an answer, and then for each line that those do not run. */
export async function casesFromRows(context: Context, operation: Operation): Promise<TestCase[]> {
  const subject = await loadSubject(context)
  return suiteOf(
    subject,
    operation,
    describeOperation(subject, operation).rows,
    explore(subject, operation).distinct,
  )
}
