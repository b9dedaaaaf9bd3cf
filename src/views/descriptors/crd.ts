import type { CrdWorkspace } from '../../workspace/workspace.ts'
import { intoCrd } from '../import/into-crd.ts'
import { textPart, type ViewDescriptor } from './descriptor.ts'

const panes = [
  ['CRD', 'crd'],
  ['Object', 'object'],
  ['Old object', 'old'],
] as const

export const crd: ViewDescriptor<CrdWorkspace> = {
  isSubjectIn: ({ crds }) => crds.length > 0,
  place: intoCrd,
  withSettings: (workspace) => workspace,
  review: async (workspace) => (await import('../crd/review.ts')).review(workspace),
  asShown: async (workspace) => workspace,
  parts: (workspace) => panes.map(([label, key]) => textPart(label, workspace, key)),
  sections: (workspace) => [
    ...panes.map(([title, key]) => ({ title, text: workspace[key] })),
    { title: 'Request', text: workspace.request ?? '' },
  ],
  result: async (workspace) => (await import('../crd/library.ts')).validate(workspace),
}
