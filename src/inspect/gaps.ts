// What a review did not get to see.
import { bundledFile } from '../karmada/chain/kinds.ts'
import { linkOf } from '../karmada/chain/links.ts'
import { describeWebhook, webhooksFor } from '../karmada/chain/webhooks.ts'
import type { Context, Examination } from '../karmada/context.ts'
import { operationNames } from '../karmada/operations.ts'
import { counted, listed } from '../text/words.ts'
import type { Budget } from './search/budget.ts'
import type { Exploration } from './search/explore.ts'

type Gaps = Examination['notChecked']

const MAX_SPANS_NAMED = 6

/** A file numbers the lines of a script differently, so whoever shows a file words this anew. */
export function describeUnreached(lines: number[]): string {
  const starts = lines.filter((line, index) => lines[index - 1] !== line - 1)
  const ends = lines.filter((line, index) => lines[index + 1] !== line + 1)
  const spans = starts.map((start, index) =>
    start === ends[index] ? `${start}` : `${start} to ${ends[index]}`,
  )
  const named = `${spans.slice(0, MAX_SPANS_NAMED).join(', ')}${spans.length > MAX_SPANS_NAMED ? ' and more' : ''}`
  return `No input reached ${lines.length > 1 ? 'lines' : 'line'} ${named}, so only the lints saw that code.`
}

export function gapsInSearch({ trials, missed, unrun }: Exploration, budget: Budget): Gaps {
  if (unrun > 0 || budget.exceeded || trials.length === 0) {
    const left =
      unrun > 0 ? `${counted(unrun, 'input')} of yours could not be run` : 'Some laws were not tried'
    return [
      { id: 'probes-skipped', message: `${left}: the inputs are many or large, or the script is slow.` },
    ]
  }
  const declined = trials.find(({ run }) => run.error?.stage === 'declined')?.run.error
  if (declined) return [{ id: 'declined', message: declined.message }]
  if (trials.every(({ run }) => run.error)) {
    const message = 'It was linted but not probed, since it fails on every input tried. A sample may help.'
    return [{ id: 'not-probed', message }]
  }
  return missed.length > 0
    ? [{ id: 'lines-not-probed', message: describeUnreached(missed), lines: missed }]
    : []
}

/** The links of Karmada's chain that Rulepad cannot run. */
export function gapsInChain({ draft, installed, installedText = '', bundled, release }: Context): Gaps {
  const layers = { customizations: [draft, ...installed], bundled, release }
  const webhooks = webhooksFor(installedText, layers, draft.target)
  const lacking = operationNames.filter((operation) => {
    const { source, servers } = linkOf({ ...layers, customizations: [] }, draft.target, operation)
    return source === 'bundled' && servers.length === 0
  })
  const path = bundledFile(draft.target, release)?.path
  const message = `Karmada's bundled ${listed(lacking)}: import ${path} from its repository to run them.`
  return [
    ...webhooks.map((webhook) => ({ id: 'webhook', message: describeWebhook(webhook) })),
    ...(lacking.length > 0 ? [{ id: 'bundled-not-imported', message }] : []),
  ]
}
