import { readCustomizations } from '../../karmada/customization/read.ts'
import { groupBy } from '../../text/collections.ts'
import type { TextFile } from '../../text/diagnostic.ts'
import { verdictOf } from '../../text/verdict.ts'
import { counted, listed } from '../../text/words.ts'
import type { ManifestChange, ManifestComparison } from '../../views/policies/compare.ts'
import { fenced } from '../../views/share/fenced.ts'
import type { Host } from '../host.ts'
import { oneLine } from '../terminal.ts'
import { mayHoldObjects, mayHoldPolicies } from './inputs.ts'
import { describeChange } from './report.ts'

const MAX_NAMED = 10

/** Gives nothing if neither version has a policy. */
export async function compareMembers(
  before: TextFile[],
  after: TextFile[],
  { bundled = '', release }: { bundled?: string; release?: string },
  host: Host,
): Promise<ManifestComparison | undefined> {
  if (![...before, ...after].some(mayHoldPolicies)) return undefined
  const { compareManifests } = await import('../../views/policies/compare.ts')
  return compareManifests(before.filter(mayHoldObjects), after.filter(mayHoldObjects), {
    release,
    bundled: readCustomizations(bundled).customizations,
    onProgress: (done, total) => host.progress?.(`${Math.floor(done)} of ${total} templates`),
  })
}

/** As diff(1) has them: 1 for a difference, and 2 if there may be one that was not looked for. */
export function statusOf({ changes, refused, notChecked }: ManifestComparison): 0 | 1 | 2 {
  if (changes.length + refused.length > 0) return 1
  return verdictOf({ findings: [], notChecked }).isFinished ? 0 : 2
}

function linesOf({ clusters, change, reason, fields }: ManifestChange): string[] {
  const what = change === 'removed' ? `no longer sent. ${reason}` : change
  return [
    `  ${listed(clusters, MAX_NAMED)}: ${what}`,
    ...fields.map((field) => `    ${describeChange(field)}`),
  ]
}

function bodyOf({ changes, refused, notChecked }: ManifestComparison): string {
  const lines = [
    ...refused.map(({ policy, reason }) => `${policy} is refused: ${reason}`),
    ...groupBy(changes, ({ template }) => template).flatMap((same) => [
      same[0].template,
      ...same.flatMap(linesOf),
    ]),
    ...notChecked.map(({ message }) => `Not checked: ${message}`),
  ]
  return lines.map((line) => `${oneLine(line)}\n`).join('')
}

function headlineOf({ changes, notChecked }: ManifestComparison): string {
  const count = changes.reduce((sum, { clusters }) => sum + clusters.length, 0)
  if (count > 0) return `Member manifests: ${counted(count, 'change')}.`
  return `Member manifests: no change${notChecked.length > 0 ? ' in what was checked' : ''}.`
}

export const manifestsAsText = (comparison: ManifestComparison): string =>
  `${bodyOf(comparison)}${headlineOf(comparison)}\n`

export function manifestsAsMarkdown(comparison: ManifestComparison): string {
  const body = bodyOf(comparison)
  return fenced(headlineOf(comparison), body, 'text') || `**${headlineOf(comparison)}**\n\n`
}
