import { execFileSync } from 'node:child_process'
import { repeat } from './site.mjs'

/** Set KARMADA to a checkout, whose bundled cases are then timed. Rulepad does not ship them. */
export async function* commands() {
  if (!process.env.KARMADA) return
  const folder = `${process.env.KARMADA}/pkg/resourceinterpreter/default/thirdparty/resourcecustomizations`
  const samples = await repeat(7, () => {
    const start = performance.now()
    execFileSync(process.execPath, ['dist/lib/cli.js', 'test', folder])
    return performance.now() - start
  })
  yield {
    name: "`rulepad test` on Karmada's bundled cases, whole process",
    samples,
    unit: ' ms',
    target: 700,
  }
}
