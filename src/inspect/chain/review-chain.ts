import { loadChain } from '../../karmada/chain/chain.ts'
import { bundledFile, isBuiltInKind } from '../../karmada/chain/kinds.ts'
import { describeWebhook, webhooksFor } from '../../karmada/chain/webhooks.ts'
import type { Context, Examination, ScriptFinding } from '../../karmada/context.ts'
import { noSamples } from '../../karmada/model.ts'
import { type Operation, operationNames } from '../../karmada/operations.ts'
import { listed } from '../../text/words.ts'
import { samplesOf } from '../probing/samples.ts'
import { sourceOf } from '../source/source.ts'
import { type Shortfall, shortfallsOf } from './replaced.ts'

const MAX_LISTED = 6

function describe(operation: Operation, replaced: string, shortfalls: Shortfall[]): string {
  const opening = `This script replaces Karmada's ${replaced}`
  if (operation === 'InterpretHealth') {
    return `${opening}, and passes what that calls unhealthy: ${[...new Set(shortfalls.map(({ name }) => name))].join('; ')}.`
  }
  const lost = [...new Set(shortfalls.flatMap((shortfall) => shortfall.lost))]
  if (lost.length > MAX_LISTED)
    lost.splice(MAX_LISTED - 1, lost.length, `${lost.length - MAX_LISTED + 1} more`)
  return `${opening}, and loses ${listed(lost)}.`
}

/** What the draft's scripts take over from Karmada, and what in the chain Rulepad cannot run. */
export async function reviewChain(context: Context): Promise<Examination> {
  const { draft, installed, installedText = '', bundled, release } = context
  const layers = { customizations: [draft, ...installed], bundled, release }
  const scripted = await loadChain(layers, draft.target)
  const chains = { scripted, replaced: scripted.withCustomizations([]) }
  const duties = isBuiltInKind(draft.target) ? await import('./duties.ts') : undefined
  const findings: ScriptFinding[] = []
  const notChecked: Examination['notChecked'] = webhooksFor(installedText, layers, draft.target).map(
    (webhook) => ({
      id: 'webhook',
      message: describeWebhook(webhook),
    }),
  )

  const answered = operationNames.filter((operation) => scripted.linkOf(operation).servers.includes(draft))
  for (const operation of answered) {
    const { source, servers } = chains.replaced.linkOf(operation)
    const range = sourceOf(draft.scripts[operation] ?? '', operation)?.rangeFor(undefined)
    if (!range || (source !== 'built-in' && servers.length === 0)) continue
    const replaced = source === 'built-in' ? 'built-in rule' : 'bundled script'
    const shortfalls = shortfallsOf(context, chains, operation, duties)
    const [first] = shortfalls ?? []
    if (!shortfalls) {
      const message = `It was not compared with the ${replaced} that it replaces.`
      notChecked.push({ id: 'not-compared', operation, message })
    } else if (first) {
      findings.push({
        id: 'replaces-built-in',
        severity: 'warning',
        operation,
        range,
        message: describe(operation, replaced, shortfalls),
        provokedBy: samplesOf(first.args, {}, noSamples),
        provocation: first.name,
      })
    }
  }

  const isBundled = (operation: Operation): boolean => chains.replaced.sourceOf(operation) === 'bundled'
  const file = bundledFile(draft.target, release)
  const [firstReplaced, ...moreReplaced] = answered.filter(isBundled)
  if (firstReplaced) {
    findings.push({
      id: 'replaces-built-in',
      severity: 'info',
      operation: firstReplaced,
      message: `Karmada bundles scripts for ${draft.target.kind}, and yours replace its ${listed([firstReplaced, ...moreReplaced])}.${file ? ` See ${file.url}` : ''}`,
    })
  }
  const lacking = operationNames.filter(
    (each) => isBundled(each) && chains.replaced.linkOf(each).servers.length === 0,
  )
  if (lacking.length > 0) {
    const message = `Karmada's bundled ${listed(lacking)}: import ${file?.path} from its repository to run them.`
    notChecked.push({ id: 'bundled-not-imported', message })
  }
  return { findings, notChecked }
}
