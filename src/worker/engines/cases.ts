import { recordCase, unusedName } from '../../karmada/cases/record.ts'
import { readSamples } from '../../karmada/inputs/samples.ts'
import type { Samples, TestCase } from '../../karmada/model.ts'
import type { Operation } from '../../karmada/operations.ts'
import { runScript } from '../../karmada/run.ts'
import { getIn } from '../../kube/json.ts'
import { isError } from '../../text/diagnostic.ts'

/** Runs the script again, so that the case never holds the result of an earlier keystroke. */
export function caseFromRun(input: {
  operation: Operation
  script: string
  samples: Samples
  /** The operation's other cases, whose names are taken. */
  siblings: TestCase[]
}): { testCase: TestCase } | { error: string } {
  const { operation, script, samples, siblings } = input
  const { args, problems } = readSamples(operation, samples)
  if (!args) return { error: problems.find(isError)?.message ?? '' }
  const objectName = getIn(args.desired ?? args.observed, ['metadata', 'name'])
  const name = unusedName(typeof objectName === 'string' && objectName ? objectName : 'case', siblings)
  return { testCase: recordCase(name, operation, samples, runScript(operation, script, args).results) }
}
