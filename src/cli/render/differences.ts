import { groupBy } from '../../text/collections.ts'
import { counted, listed } from '../../text/words.ts'
import type { ManifestChange, ManifestComparison } from '../../views/policies/compare.ts'
import { fenced } from '../../views/share/fenced.ts'
import { oneLine } from '../terminal.ts'
import { describeChange } from './report.ts'

const MAX_NAMED = 10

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
