import { execFileSync } from 'node:child_process'
import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import path from 'node:path'
import { repeat } from './site.mjs'

const COUNT = 50

/** Every tenth needs a second fix, so that the rounds of `--fix` are uneven. */
const customization = (number) => `apiVersion: config.karmada.io/v1alpha1
kind: ResourceInterpreterCustomization
metadata:
  name: kind-${number}
spec:
  target: {apiVersion: example.io/v1, kind: Kind${number}}
  customizations:
    healthInterpretation:
      luaScript: |
        function InterpretHealth(obj)
          return obj.status.phase == "Running"${number % 10 === 0 ? ' and obj.status.ready > 0' : ''}
        end
`

function timeToFix(texts) {
  const folder = mkdtempSync(path.join(tmpdir(), 'rulepad-'))
  for (const [index, text] of texts.entries()) writeFileSync(path.join(folder, `${index}.yaml`), text)
  const start = performance.now()
  execFileSync(process.execPath, ['dist/lib/cli.js', 'check', '--fix', folder], { stdio: 'ignore' })
  const milliseconds = performance.now() - start
  const fixed = readdirSync(folder).map((name) => readFileSync(path.join(folder, name), 'utf8'))
  rmSync(folder, { recursive: true })
  if (fixed.join('').match(/obj\.status == nil/g)?.length !== COUNT)
    throw new Error('Not every script was fixed.')
  return milliseconds
}

export async function* fixes() {
  const texts = Array.from({ length: COUNT }, (_, number) => customization(number))
  const rounds = await repeat(3, () => ({
    apart: timeToFix(texts),
    together: timeToFix([texts.join('---\n')]),
  }))
  const name = `\`rulepad check --fix\` on ${COUNT} customizations in one file`
  yield { name, samples: rounds.map(({ together }) => together), unit: ' ms' }
  const samples = rounds.map(({ apart, together }) => together / apart)
  yield { name: `${name}, against ${COUNT} files`, samples, unit: 'x', target: 2 }
}
