// The whole test command: lint, types, unit tests, and browser tests against the production build.
import { spawnSync } from 'node:child_process'
import { existsSync, mkdtempSync, readFileSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import path from 'node:path'
import { findChromium, installChromium } from './support/chromium.mjs'

const reports = mkdtempSync(path.join(tmpdir(), 'rulepad-checks-'))
const unitReport = path.join(reports, 'unit.json')
const browserReport = path.join(reports, 'browser.json')

const steps = [
  { command: 'npx biome ci --error-on-warnings' },
  { command: 'npx tsc' },
  { command: 'npx tsc -p src/tsconfig.engines.json' },
  { command: 'npm run build' },
  {
    command: `npx vitest run --reporter=default --reporter=json --outputFile.json="${unitReport}"`,
    report: unitReport,
    count: (report) => [report.numPassedTests, report.numFailedTests],
  },
  {
    command: 'npx playwright test -c e2e --reporter=list,json',
    report: browserReport,
    count: ({ stats }) => [stats.expected, stats.unexpected + stats.flaky],
  },
]

if (!findChromium()) installChromium()

let passed = 0
let failed = 0
for (const { command, report, count } of steps) {
  console.log(`\n> ${command}`)
  const env = { ...process.env, PLAYWRIGHT_JSON_OUTPUT_NAME: browserReport }
  const { status } = spawnSync(command, { shell: true, stdio: 'inherit', env })
  const [good, bad] = report && existsSync(report) ? count(JSON.parse(readFileSync(report, 'utf8'))) : [0, 0]
  passed += good
  // A step can fail with no failing test, as the linter does.
  failed += status === 0 ? bad : Math.max(bad, 1)
}
rmSync(reports, { recursive: true })

console.log(`\n${passed} passed, ${failed} failed`)
process.exitCode = failed === 0 ? 0 : 1
