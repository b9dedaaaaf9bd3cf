import { expect, test } from 'vitest'
import { runCases } from '../../karmada/cases/run.ts'
import { blankWorkspaces } from '../../workspace/workspace.ts'
import { suggestCases } from './suggestions.ts'

const InterpretHealth = `function InterpretHealth(obj)
  if obj.status == nil then
    return false
  end
  if obj.status.phase == "Paused" then
    return true
  end
  return obj.status.phase == "Running"
end`
const draft = { name: 'a', target: { apiVersion: 'a.io/v1', kind: 'A' }, scripts: { InterpretHealth } }
const workspace = { ...blankWorkspaces.karmada, draft }

test('the suggested cases pass and run every line, and then nothing more is suggested', async () => {
  const cases = await suggestCases(workspace)
  const { verdicts, coverage } = runCases(cases, draft)

  expect(verdicts).toEqual(Array(3).fill({ status: 'passed' }))
  expect(coverage.InterpretHealth?.missed).toEqual([])
  expect(await suggestCases({ ...workspace, cases })).toEqual([])
})
