import { samplesOf } from '../../fleet/step-samples.ts'
import { recordCase } from '../../karmada/cases/record.ts'
import { writeCases } from '../../karmada/cases/write.ts'
import type { GivenCall } from '../../karmada/context.ts'
import type { Scripts, TestCase } from '../../karmada/model.ts'
import { operationNames } from '../../karmada/operations.ts'
import { runScript } from '../../karmada/run.ts'
import type { Field } from '../../resource/field.ts'
import type { PlannedCase } from './plan.ts'
import { shrunk } from './shrink.ts'

/** As many as a reviewer will read. */
const MAX_LINES = 400

/** A test case, with its input as a call. */
export type RecordedCase = GivenCall & { testCase: TestCase }

/** The planned cases that fit, each cut to what its script reads and with what the script answers. */
export function recordCases(planned: PlannedCase[], scripts: Scripts, root: Field): RecordedCase[] {
  const cases: RecordedCase[] = []
  let room = MAX_LINES
  for (const { name, operation, args: whole } of planned) {
    const script = scripts[operation]
    if (!script) continue
    const args = shrunk(operation, script, whole, root)
    const { results } = runScript(operation, script, args)
    const testCase = recordCase(name, operation, samplesOf(args), results)
    const lines = writeCases([testCase]).split('\n').length
    if (!results || lines > room) continue
    cases.push({ operation, args, samples: testCase.samples, testCase })
    room -= lines
  }
  return cases.sort((a, b) => operationNames.indexOf(a.operation) - operationNames.indexOf(b.operation))
}
