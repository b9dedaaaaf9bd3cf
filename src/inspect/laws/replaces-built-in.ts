// Finds a script that takes over from Karmada's own rule for a kind, and omits something that the rule does.
// Nothing is merged, so a Service loses its `clusterIP`, or a Deployment its Secrets.
//
//   function Retain(desired, observed) return desired end    -- for a Service
import { loadChain } from '../../karmada/chain/chain.ts'
import { bundledFile } from '../../karmada/chain/kinds.ts'
import { type Operation, operationNames } from '../../karmada/operations.ts'
import { listed } from '../../text/words.ts'
import { type Chains, type Shortfall, shortfallsOf } from '../evidence/replaced.ts'
import type { ReviewedScript } from '../reviewed-script.ts'
import type { Law, Violation } from '../rule.ts'

const MAX_LISTED = 5

export const replacesBuiltIn: Law = {
  id: 'replaces-built-in',
  title: "Replaces Karmada's own rule",
  lesson: 'Karmada merges nothing: your script alone answers this operation for every object of the kind.',
  runsAllScripts: true,
  async check(script) {
    const { draft, installed, bundled, release } = script.subject.context
    const scripted = await loadChain(
      { customizations: [draft, ...installed], bundled, release },
      draft.target,
    )
    const chains = { scripted, replaced: scripted.withCustomizations([]) }
    // A script that equals the bundled one replaces nothing.
    const replacing = operationNames.filter(
      (each) =>
        scripted.linkOf(each).servers.includes(draft) &&
        chains.replaced.linkOf(each).servers[0]?.scripts[each] !== draft.scripts[each],
    )
    if (!replacing.includes(script.operation)) return []
    const ofBundled = replacing.filter((each) => chains.replaced.sourceOf(each) === 'bundled')
    return [
      ...losses(script, chains),
      ...(ofBundled[0] === script.operation ? [noteOnBundled(script, ofBundled)] : []),
    ]
  },
}

function describe(operation: Operation, shortfalls: Shortfall[]): string {
  const own = shortfalls.filter(({ isOwn }) => isOwn)
  const shown = own.length > 0 ? own : shortfalls
  if (operation === 'InterpretHealth')
    return `passes what that calls unhealthy: ${[...new Set(shown.map(({ name }) => name))].join('; ')}`
  const lost = listed([...new Set(shown.flatMap((shortfall) => shortfall.lost))], MAX_LISTED)
  return `${own.length > 0 ? '' : 'on a made-up object it '}loses ${lost}`
}

function* losses(
  { subject, source, operation, notChecked }: ReviewedScript,
  chains: Chains,
): Generator<Violation> {
  const link = chains.replaced.linkOf(operation)
  if (link.source !== 'built-in' && link.servers.length === 0) return
  const replaced = link.source === 'built-in' ? 'built-in rule' : 'bundled script'
  const shortfalls = shortfallsOf(subject.context, chains, operation, subject.kind.builtIn)
  if (!shortfalls)
    notChecked.push({
      id: 'not-compared',
      message: `It was not compared with the ${replaced} that it replaces.`,
    })
  if (!shortfalls?.[0]) return
  const [{ name, args }] = shortfalls
  yield {
    range: source.rangeFor(undefined),
    message: `This script replaces Karmada's ${replaced}, and ${describe(operation, shortfalls)}.`,
    shownBy: { name, args, origin: 'generated' },
  }
}

function noteOnBundled(
  { subject: { target, release }, source }: ReviewedScript,
  replaced: Operation[],
): Violation {
  const file = bundledFile(target, release)
  return {
    range: source.rangeFor(undefined),
    severity: 'info',
    message: `Karmada bundles scripts for ${target.kind}, and yours replace its ${listed(replaced)}.`,
    advice: file && `See ${file.url}`,
    cause: 'bundled',
  }
}
