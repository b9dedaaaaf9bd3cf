import { execFileSync } from 'node:child_process'
import path from 'node:path'
import { repeat } from './site.mjs'

function timed(program, args, cwd) {
  const start = performance.now()
  execFileSync(program, args, { cwd })
  return performance.now() - start
}

/**
 * Set KARMADA to a checkout, whose bundled cases are then timed: Rulepad does not ship them. For the ratios, also
 * set KARMADA_TESTS to what `go test -c ./pkg/resourceinterpreter/default/thirdparty` builds there.
 */
export async function* commands() {
  const { KARMADA, KARMADA_TESTS } = process.env
  if (!KARMADA) return
  const home = path.join(KARMADA, 'pkg/resourceinterpreter/default/thirdparty')
  const rulepad = (command) =>
    timed(process.execPath, ['dist/lib/cli.js', command, path.join(home, 'resourcecustomizations')])
  // The three take turns, so that a slow spell of the machine weighs on all of them.
  const rounds = await repeat(7, () => ({
    go:
      KARMADA_TESTS &&
      timed(path.resolve(KARMADA_TESTS), ['-test.run', 'TestThirdPartyCustomizationsFile'], home),
    test: rulepad('test'),
    check: rulepad('check'),
  }))
  for (const [command, target] of Object.entries({ test: 0.8, check: 4 })) {
    const name = `\`rulepad ${command}\` on Karmada's bundled folder`
    yield { name: `${name}, whole process`, samples: rounds.map((round) => round[command]), unit: ' ms' }
    if (KARMADA_TESTS) {
      const samples = rounds.map((round) => round[command] / round.go)
      yield { name: `${name}, against its compiled Go tests`, samples, unit: 'x', target }
    }
  }
}
