import { dequal } from 'dequal/lite'
import { unusedName } from '../../../karmada/cases/record.ts'
import type { TestCase } from '../../../karmada/model.ts'
import { call } from '../../../worker/call.ts'
import { notify, updateWithUndo } from '../../store/notices.ts'
import { getWorkspace, updateWorkspace } from '../../store/workspaces.ts'
import { requestFor } from '../analysis.ts'
import { showTab } from '../panels.ts'

const getCases = (): TestCase[] => getWorkspace('karmada').cases

const withChange = (testCase: TestCase, change: Partial<TestCase>): TestCase[] =>
  getCases().map((each) => (each === testCase ? { ...each, ...change } : each))

export const editCase = (testCase: TestCase, change: Partial<TestCase>): void =>
  updateWorkspace('karmada', { cases: withChange(testCase, change) })

const substanceOf = ({ samples, expected, withoutFinding }: TestCase): unknown[] => [
  samples,
  expected,
  withoutFinding,
]

/** Shows the case among the tests. One that is there already is not added again. */
export function addCase(testCase: TestCase): void {
  const siblings = getCases().filter(({ operation }) => operation === testCase.operation)
  const twin = siblings.find((each) => dequal(substanceOf(each), substanceOf(testCase)))
  if (twin) notify({ topic: 'change', severity: 'info', message: `This is already the case "${twin.name}".` })
  else
    updateWorkspace('karmada', {
      cases: [...getCases(), { ...testCase, name: unusedName(testCase.name, siblings) }],
    })
  showTab('tests')
}

export async function saveCase(): Promise<void> {
  const workspace = getWorkspace('karmada')
  const reply = await call('cases', 'caseFromRun', requestFor(workspace.operation, workspace))
  const saved = reply.status === 'done' ? reply.value : { error: reply.message }
  if ('error' in saved)
    notify({ topic: 'change', severity: 'error', message: `No case was saved. ${saved.error}` })
  else addCase(saved.testCase)
}

export const deleteCase = (testCase: TestCase): void =>
  updateWithUndo(
    'karmada',
    { cases: getCases().filter((each) => each !== testCase) },
    `Deleted the case "${testCase.name}".`,
  )

export const acceptResult = (testCase: TestCase, expected: string): void =>
  updateWithUndo(
    'karmada',
    { cases: withChange(testCase, { expected }) },
    `The case "${testCase.name}" now expects this result.`,
  )
