import { caseSamples } from '../../karmada/cases/case-samples.ts'
import { inputsOf } from '../../karmada/operations.ts'
import { inputTitles } from '../../workspace/input-titles.ts'
import { type KarmadaWorkspace, samplesFor } from '../../workspace/workspace.ts'
import { intoKarmada } from '../import/into-karmada.ts'
import { karmadaParts } from '../share/karmada-parts.ts'
import type { ViewDescriptor } from './descriptor.ts'

const engine = () => import('../share/karmada-shown.ts')

export const karmada: ViewDescriptor<KarmadaWorkspace> = {
  isSubjectIn: ({ drafts }) => drafts.length > 0,
  place: intoKarmada,
  withSettings(workspace, { operation = workspace.operation, replicas }) {
    const { samples, ownSamples } = workspace
    if (replicas === undefined) return { ...workspace, operation }
    const own = ownSamples?.ReviseReplica && {
      ownSamples: { ...ownSamples, ReviseReplica: { ...ownSamples.ReviseReplica, replicas } },
    }
    return { ...workspace, ...own, operation, samples: { ...samples, replicas } }
  },
  review: async (workspace) => (await import('../karmada/review.ts')).review(workspace),
  asShown: async (workspace) => (await engine()).asShown(workspace),
  parts: karmadaParts,
  sections(workspace) {
    const { operation, draft } = workspace
    const samples = caseSamples(operation, samplesFor(workspace, operation))
    return [
      { title: `${operation} script`, text: draft.scripts[operation] ?? '', language: 'lua' },
      ...inputsOf(operation).map((input) => ({ title: inputTitles[input], text: String(samples[input]) })),
    ]
  },
  result: async (workspace) => (await engine()).resultOf(workspace),
}
