import { blankWorkspaces, type PlacementWorkspace } from '../../workspace/workspace.ts'
import { joinDocuments, type Sorted } from '../import/sort.ts'
import { textPart, type ViewDescriptor } from './descriptor.ts'

const holdsPlacement = ({ objects }: Sorted): boolean =>
  objects.some(({ target }) => target.kind === 'Placement')

export const placement: ViewDescriptor<PlacementWorkspace> = {
  isSubjectIn: holdsPlacement,
  place(sorted, current, chooser) {
    const kept = holdsPlacement(sorted) ? blankWorkspaces.placement : current
    chooser.placed.push('the resources')
    return { ...kept, resources: joinDocuments([kept.resources, ...sorted.objects.map(({ text }) => text)]) }
  },
  withSettings: (workspace, { now = workspace.now }) => ({ ...workspace, now }),
  review: async (workspace) => (await import('../placement/review.ts')).review(workspace),
  asShown: async (workspace) => ({
    ...workspace,
    now: workspace.now || new Date().toISOString().replace(/\.\d+/, ''),
  }),
  parts: (workspace) => [textPart('Resources', workspace, 'resources')],
  sections: ({ resources, placement = '', now = '' }) => [
    { title: 'Resources', text: resources },
    { title: 'Chosen Placement', text: placement },
    { title: 'Clock', text: now },
  ],
  result: async (workspace) => (await import('../placement/library.ts')).schedule(workspace),
}
