// What `describe` and `compare` make of Karmada's bundled scripts, which are read from a checkout and never shipped.
import { compare, describe } from 'rulepad'
import { stringify } from 'yaml'
import { bundledFolders, exposedSlips } from './seeded-slips.mjs'

const SLIPS_PER_KIND_AND_FOLDER = 1
const SEED = 29

const share = (name, part, whole, target) => ({
  name: `${name} (${part} of ${whole})`,
  samples: [(100 * part) / whole],
  unit: '%',
  target,
})

/** Set KARMADA to a checkout. Neither call gets a sample or a case. */
export async function* behaviour() {
  if (!process.env.KARMADA) return
  const words = []
  const verdicts = []
  for (const folder of bundledFolders(process.env.KARMADA)) {
    const before = stringify(folder.manifest)
    const { rows } = await describe({ customizations: before })
    const aggregated = rows.filter(
      ({ operation, does }) => operation === 'AggregateStatus' && does !== 'unchanged',
    )
    words.push(...aggregated.map(({ does }) => does))
    for await (const { customizations: after } of exposedSlips(folder, SLIPS_PER_KIND_AND_FOLDER, SEED))
      verdicts.push((await compare({ before, after })).differences.length > 0)
  }
  yield share(
    'Aggregated fields that `describe` calls `other`',
    words.filter((does) => does === 'other').length,
    words.length,
    10,
  )
  yield share(
    'Slips for which `compare` finds no difference',
    verdicts.filter((differs) => !differs).length,
    verdicts.length,
    1.1,
  )
}
