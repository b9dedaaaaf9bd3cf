import { withoutTypedSteps } from '../../fleet/stored.ts'
import { readCustomizations } from '../../karmada/customization/read.ts'
import type { Samples } from '../../karmada/model.ts'
import { inputTitles } from '../../workspace/input-titles.ts'
import type { KarmadaWorkspace } from '../../workspace/workspace.ts'
import { type Part, textPart } from '../descriptors/descriptor.ts'

const inputs = ['desired', 'observed', 'status'] as const

/** One input, in the shared sample and in each operation's own. */
function inputPart(workspace: KarmadaWorkspace, input: (typeof inputs)[number]): Part<KarmadaWorkspace> {
  const without = (samples: Samples): Samples => ({ ...samples, [input]: '' })
  return {
    label: inputTitles[input],
    texts: [workspace.samples, ...Object.values(workspace.ownSamples ?? {})].map((samples) => samples[input]),
    leaveOut: ({ samples, ownSamples }) => ({
      samples: without(samples),
      ownSamples:
        ownSamples &&
        Object.fromEntries(Object.entries(ownSamples).map(([name, own]) => [name, without(own)])),
    }),
  }
}

export function karmadaParts(workspace: KarmadaWorkspace): Part<KarmadaWorkspace>[] {
  const { cases, fleet, draft } = workspace
  const steps = Array.isArray(fleet?.story) ? fleet.story : []
  const withCaution = (part: Part<KarmadaWorkspace>): Part<KarmadaWorkspace> =>
    readCustomizations(part.texts.join('')).customizations.some(({ name }) => name === draft.name)
      ? {
          ...part,
          caution: 'holds the installed version of your scripts, with whatever you have replaced since',
        }
      : part
  return [
    ...inputs.map((input) => inputPart(workspace, input)),
    {
      label: 'Test cases',
      texts: cases.flatMap(({ samples, expected }) => [...inputs.map((input) => samples[input]), expected]),
      leaveOut: () => ({ cases: [] }),
    },
    {
      label: 'Objects and statuses of the fleet',
      texts: steps.map(({ yaml }) => yaml),
      leaveOut: ({ fleet }) => ({ fleet: fleet && withoutTypedSteps(fleet) }),
    },
    {
      label: 'Policies and clusters',
      texts: [fleet?.policies],
      leaveOut: ({ fleet }) => ({ fleet: fleet && { ...fleet, policies: undefined } }),
    },
    withCaution(textPart('The incident', workspace, 'incident')),
    withCaution(textPart('Installed customizations', workspace, 'installed')),
    textPart("Karmada's bundled customization", workspace, 'bundled'),
    textPart("The target's CRD", workspace, 'crd'),
    {
      label: 'Comments, labels and annotations of the imported file',
      texts: [draft.source],
      leaveOut: () => ({ draft: { ...draft, source: undefined } }),
    },
  ]
}
