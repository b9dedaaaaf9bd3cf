import type { TestCase } from '../../../karmada/model.ts'
import { call } from '../../../worker/call.ts'
import { samplesFor } from '../../../workspace/workspace.ts'
import { notify, offerUndo } from '../../store/notices.ts'
import { getWorkspace, updateWorkspace } from '../../store/workspaces.ts'
import { showTab } from '../panels.ts'

const changeCases = (change: (cases: TestCase[]) => TestCase[]): void =>
  updateWorkspace('karmada', { cases: change(getWorkspace('karmada').cases) })

export const editCase = (index: number, change: Partial<TestCase>): void =>
  changeCases((cases) => cases.map((testCase, i) => (i === index ? { ...testCase, ...change } : testCase)))

export async function saveCase(): Promise<void> {
  const workspace = getWorkspace('karmada')
  const { operation, draft, cases } = workspace
  const samples = samplesFor(workspace, operation)
  const siblings = cases.filter((testCase) => testCase.operation === operation)
  const request = { operation, samples, script: draft.scripts[operation] ?? '', siblings }
  const reply = await call('cases', 'caseFromRun', request)
  if (reply.status === 'superseded') return
  const saved = reply.status === 'done' ? reply.value : { error: reply.message }
  if ('error' in saved) {
    notify({ topic: 'change', severity: 'error', message: `No case was saved. ${saved.error}` })
    return
  }
  changeCases((latest) => [...latest, saved.testCase])
  showTab('tests')
}

/** Undo puts back this case alone, so that later edits to the others stay. */
export function deleteCase(index: number, testCase: TestCase): void {
  changeCases((cases) => cases.toSpliced(index, 1))
  offerUndo(`Deleted the case "${testCase.name}".`, () =>
    changeCases((cases) => cases.toSpliced(index, 0, testCase)),
  )
}

export function acceptResult(index: number, { name, expected }: TestCase, accepted: string): void {
  editCase(index, { expected: accepted })
  offerUndo(`The case "${name}" now expects this result.`, () => editCase(index, { expected }))
}
