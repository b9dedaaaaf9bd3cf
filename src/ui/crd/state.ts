import { create } from 'zustand'
import type { CrdInput, CrdTexts } from '../../crd/submit.ts'
import type { Fix } from '../../text/diagnostic.ts'
import { applyEdits } from '../../text/edits.ts'
import type { Range } from '../../text/positions.ts'
import type { CrdReview } from '../../views/crd/review.ts'
import { uncover } from '../controls/layout/area.tsx'
import { revealInEditor } from '../editor/requests.ts'
import { type Answer, ask, useAnswer, whileShown } from '../store/answers.ts'
import { updateWithUndo } from '../store/notices.ts'
import { getWorkspace, updateWorkspace } from '../store/workspaces.ts'

export const inputTitles: Record<CrdInput, string> = { crd: 'CRD', object: 'Object', old: 'Old object' }

export const editorPath = (input: CrdInput): string => `crd/${input}`

interface Panels {
  bottom: 'rules' | 'problems'
  compact: 'crd' | 'object' | 'result' | 'rules' | 'problems'
}

export const usePanels = create<Panels>(() => ({ bottom: 'rules', compact: 'crd' }))

whileShown('crd', ({ crd, object, old, request }) => ask('crd', 'review', { crd, object, old, request }))

export const useReview = (): Answer<CrdReview> => useAnswer('crd', 'review')

export function showIn(input: CrdInput, range?: Range): void {
  usePanels.setState({ compact: input === 'crd' ? 'crd' : 'object' })
  uncover({ crd: 'CRD', object: 'object', old: 'old object' }[input])
  revealInEditor(editorPath(input), range)
}

export function applyFix(input: CrdInput, { edits }: Fix): void {
  updateWorkspace('crd', { [input]: applyEdits(getWorkspace('crd')[input], edits) })
}

export function tryExample(example: Omit<CrdTexts, 'crd'>): void {
  updateWithUndo('crd', example, 'Replaced the object with one on which the rule fails.')
  showIn('object')
}
