import { samplesOf } from '../../fleet/step-samples.ts'
import { recordCase } from '../../karmada/cases/record.ts'
import { writeCases } from '../../karmada/cases/write.ts'
import type { Scripts, TestCase } from '../../karmada/model.ts'
import { operationNames } from '../../karmada/operations.ts'
import { runScript } from '../../karmada/run.ts'
import type { PlannedCase } from './plan.ts'
import { shrunk } from './shrink.ts'

/** As many as a reviewer will read. */
const MAX_LINES = 400

/** The planned cases that fit, each cut to what its script reads and with what the script answers. */
export function recordCases(planned: PlannedCase[], scripts: Scripts): TestCase[] {
  const cases: TestCase[] = []
  let room = MAX_LINES
  for (const { name, operation, args } of planned) {
    const script = scripts[operation]
    if (!script) continue
    const input = shrunk(operation, script, args)
    const { results } = runScript(operation, script, input)
    const recorded = recordCase(name, operation, samplesOf(input), results)
    const lines = writeCases([recorded]).split('\n').length
    if (!results || lines > room) continue
    cases.push(recorded)
    room -= lines
  }
  return cases.sort((a, b) => operationNames.indexOf(a.operation) - operationNames.indexOf(b.operation))
}
