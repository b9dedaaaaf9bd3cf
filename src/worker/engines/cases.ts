import { recordCase } from '../../karmada/cases/record.ts'
import { readSamples } from '../../karmada/inputs/samples.ts'
import type { TestCase } from '../../karmada/model.ts'
import { runScript } from '../../karmada/run.ts'
import { getIn } from '../../kube/json.ts'
import { isError } from '../../text/diagnostic.ts'
import type { RunRequest } from './karmada.ts'

/** Runs the script again, so that the case never holds the result of an earlier keystroke. */
export function caseFromRun({
  operation,
  script,
  samples,
  release,
}: RunRequest): { testCase: TestCase } | { error: string } {
  const { args, problems } = readSamples(operation, samples)
  if (!args) return { error: problems.find(isError)?.message ?? '' }
  const objectName = getIn(args.desired ?? args.observed, ['metadata', 'name'])
  const name = typeof objectName === 'string' && objectName ? objectName : 'case'
  return {
    testCase: recordCase(name, operation, samples, runScript(operation, script, args, { release }).results),
  }
}
