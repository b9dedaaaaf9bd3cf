import { inputTitles } from '../../workspace/input-titles.ts'
import type { Workspace } from '../../workspace/workspace.ts'

/** A part of a workspace that a link can do without. */
export interface Part {
  label: string
  /** In characters, before compression. */
  size: number
  holdsSecret: boolean
  leaveOut: (workspace: Workspace) => Workspace
}

/** Looks at the text, not at parsed documents, so that a Secret in a broken file is noticed too. */
const holdsSecret = (text: string): boolean =>
  /\bkind["']?\s*:\s*["']?Secret(?:List)?\b/.test(text) && /\b(?:data|stringData)["']?\s*:/.test(text)

function part(label: string, texts: (string | undefined)[], leaveOut: Part['leaveOut']): Part {
  const present = texts.filter((text) => text !== undefined)
  const size = present.reduce((sum, text) => sum + text.length, 0)
  return { label, size, holdsSecret: present.some(holdsSecret), leaveOut }
}

function allParts(workspace: Workspace): Part[] {
  const plain = (label: string, key: string, text: string): Part =>
    part(label, [text], (whole) => ({ ...whole, [key]: '' }))
  if (workspace.view === 'placement') return [plain('Resources', 'resources', workspace.resources)]
  if (workspace.view === 'crd') {
    return [plain('Object', 'object', workspace.object), plain('Old object', 'old', workspace.old)]
  }

  const { samples, cases, members = [], draft } = workspace
  const sample = (key: 'desired' | 'observed' | 'status'): Part =>
    part(inputTitles[key], [samples[key]], (whole) =>
      whole.view === 'karmada' ? { ...whole, samples: { ...whole.samples, [key]: '' } } : whole,
    )
  const caseTexts = cases.flatMap(({ samples: { desired, observed, status }, expected }) => [
    desired,
    observed,
    status,
    expected,
  ])
  return [
    sample('desired'),
    sample('observed'),
    sample('status'),
    part('Test cases', caseTexts, (whole) => ({ ...whole, cases: [] })),
    part(
      'Live objects of the fleet',
      members.map(({ live }) => live),
      (whole) => ({
        ...whole,
        members: members.map((member) => ({ ...member, live: undefined })),
      }),
    ),
    plain('Installed customizations', 'installed', workspace.installed),
    plain("The target's CRD", 'crd', workspace.crd),
    part('Comments, labels and annotations of the imported file', [draft.source], (whole) => ({
      ...whole,
      draft: { ...draft, source: undefined },
    })),
  ]
}

export const partsOf = (workspace: Workspace): Part[] => allParts(workspace).filter(({ size }) => size > 0)
