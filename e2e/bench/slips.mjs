import { review } from 'rulepad'
import { stringify } from 'yaml'
import { bundledFolders, exposedSlips, slipKinds } from './seeded-slips.mjs'

const SLIPS_PER_KIND_AND_FOLDER = 3
const SEED = 12345

/** The rules were written with the even folders in view, so the odd ones show how well they carry over. */
const halves = ['folders tuned on', 'folders held back']

/** Each warning and error as its id and operation. A finding that only moves or is reworded is no news. */
async function warningsOn(customizations, live) {
  const { findings } = await review({ customizations, samples: live && JSON.stringify(live) })
  return findings
    .filter(({ severity }) => severity !== 'info')
    .map(({ id, operation }) => `${id} ${operation}`)
}

const countOf = (warning, all) => all.filter((other) => other === warning).length

function missedShare(name, slips, target) {
  const found = slips.filter(({ isFound }) => isFound).length
  const samples = [100 - (100 * found) / slips.length]
  return { name: `Slips missed, ${name} (${found} of ${slips.length} found)`, samples, unit: '%', target }
}

/** Set KARMADA to a checkout. `review` gets one live object and no case. */
export async function* slips() {
  if (!process.env.KARMADA) return
  const tried = []
  let warnings = 0
  for (const [index, folder] of bundledFolders(process.env.KARMADA).entries()) {
    const before = await warningsOn(stringify(folder.manifest), folder.live)
    warnings += before.length
    for await (const { kind, customizations } of exposedSlips(folder, SLIPS_PER_KIND_AND_FOLDER, SEED)) {
      const after = await warningsOn(customizations, folder.live)
      const isFound = after.some((warning) => countOf(warning, after) > countOf(warning, before))
      tried.push({ kind, half: halves[index % 2], isFound })
    }
  }
  const where = (key, value) => tried.filter((slip) => slip[key] === value)
  for (const half of halves) yield missedShare(half, where('half', half), 20)
  for (const kind of Object.keys(slipKinds)) yield missedShare(kind, where('kind', kind))
  yield { name: "Warnings on Karmada's unchanged scripts", samples: [warnings], unit: '', target: 120 }
}
