import { toYaml } from '../../kube/to-yaml.ts'
import type { Workspace } from '../../workspace/workspace.ts'
import { descriptorOf } from '../descriptors/index.ts'
import { fenced } from './fenced.ts'

export interface ShareRequest {
  workspace: Workspace
  /** The labels of the parts to leave out. */
  leftOut: string[]
}

export interface Shared {
  workspace: Workspace
  /** Those left out too. A size is in characters, before compression. */
  parts: { label: string; size: number; holdsSecret: boolean; caution?: string }[]
}

/** Looks at the text, not at parsed documents, so that a Secret in a broken file is noticed too. */
const holdsSecret = (text = ''): boolean =>
  /\bkind["']?\s*:\s*["']?Secret(?:List)?\b/.test(text) && /\b(?:data|stringData)["']?\s*:/.test(text)

/** What a link or a workspace file holds: what the screen shows, less the parts left out. */
export async function share({ workspace, leftOut }: ShareRequest): Promise<Shared> {
  const descriptor = descriptorOf(workspace)
  const shown = await descriptor.asShown(workspace)
  const parts = descriptor.parts(shown).filter(({ texts }) => texts.some(Boolean))
  const kept = { ...shown }
  for (const part of parts) if (leftOut.includes(part.label)) Object.assign(kept, part.leaveOut(kept))
  return {
    workspace: kept,
    parts: parts.map(({ label, texts, caution }) => ({
      label,
      size: texts.join('').length,
      holdsSecret: texts.some(holdsSecret),
      caution,
    })),
  }
}

/** A report for an issue tracker, up to its link. Everything the user typed is inside a code fence. */
export async function toMarkdown(request: ShareRequest): Promise<string> {
  const { workspace } = await share(request)
  const descriptor = descriptorOf(workspace)
  const sections = descriptor.sections(workspace)
  const texts = sections.map(({ title, text, language }) => fenced(title, text, language)).join('')
  const isWhole = descriptor
    .sections(request.workspace)
    .every(({ text }, i) => !text || text === sections[i]?.text)
  if (!isWhole) return `${texts}An input is left out, and so is the result.\n\n`
  const result = await descriptor.result(workspace)
  return texts + fenced('Result', result === undefined ? '' : toYaml(result))
}
