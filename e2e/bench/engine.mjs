import { execFileSync } from 'node:child_process'
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import path from 'node:path'
import { admit, inspect, interpret } from 'rulepad'
import {
  aggregateStatus,
  customization,
  documents,
  longestScripts,
  range,
  reflectStatus,
  scriptOf,
  statusItem,
  widget,
} from './inputs.mjs'
import { repeat } from './site.mjs'

let edits = 0

/** No text is seen twice, so no cache of an earlier call can answer. */
const edited = (yaml) => `${yaml.replaceAll('bench', `bench${++edits}`)}# ${edits}\n`

async function time(call, request) {
  const start = performance.now()
  const answer = await call(request)
  const elapsed = performance.now() - start
  if (answer.error || answer.allowed === false) throw new Error(answer.error ?? answer.message)
  return elapsed
}

const reflecting = (lines) => ({
  customizations: customization('bench', { statusReflection: reflectStatus(lines, ++edits) }),
  operation: 'InterpretStatus',
  observed: documents([widget(28)]),
})

const wholeCustomization = () => ({
  customizations: customization('bench', { ...longestScripts, statusAggregation: aggregateStatus(++edits) }),
  operation: 'AggregateStatus',
  desired: documents([widget(28)]),
  status: documents(range(3).map((n) => ({ ...statusItem, clusterName: `member${n}` }))),
})

async function warmInterpret(name, makeRequest, target) {
  const requests = range(1500).map(makeRequest)
  const samples = await repeat(requests.length, (index) => time(interpret, requests[index]))
  return { name: `warm \`interpret\`, ${name}`, samples: samples.slice(750), unit: ' ms', target }
}

const aggregating = (conditions, items) => {
  const customizations = customization('bench', { statusAggregation: scriptOf('statusAggregation') })
  const desired = documents([widget(conditions)])
  const status = documents(range(items).map((n) => ({ ...statusItem, clusterName: `bench-${n}` })))
  return () =>
    time(interpret, {
      customizations,
      operation: 'AggregateStatus',
      desired: edited(desired),
      status: edited(status),
    })
}

function admitting(count) {
  const scripts = { healthInterpretation: scriptOf('healthInterpretation') }
  const existing = range(count)
    .map((n) => customization(`bench-${n}`, scripts, `Kind${n}`))
    .join('---\n')
  return () => time(admit, { customization: customization('mine', scripts), existing: edited(existing) })
}

function timeTestCommand(cases) {
  const folder = mkdtempSync(path.join(tmpdir(), 'rulepad-bench-'))
  const testCase = (n) => ({
    name: `case ${n}`,
    operation: 'InterpretStatus',
    observedObj: { ...widget(5), spec: { replicas: n } },
  })
  mkdirSync(path.join(folder, 'testdata'))
  writeFileSync(
    path.join(folder, 'customizations.yaml'),
    customization('bench', { statusReflection: reflectStatus(30) }),
  )
  writeFileSync(
    path.join(folder, 'testdata/interpretstatus-test.yaml'),
    documents(range(cases).map(testCase)),
  )
  const start = performance.now()
  execFileSync(process.execPath, ['dist/lib/cli.js', 'test', folder])
  const elapsed = performance.now() - start
  rmSync(folder, { recursive: true })
  return elapsed
}

async function tenfold(name, small, large) {
  const mean = async (times, measure) => (await repeat(times, measure)).reduce((a, b) => a + b) / times
  await mean(20, small)
  const samples = await repeat(7, async () => (await mean(3, large)) / (await mean(30, small)))
  return { name: `ten times the ${name}`, samples, unit: 'x', target: 12 }
}

export async function* engine() {
  yield warmInterpret('200-line customization just edited, 3 kB object', wholeCustomization, 1.2)
  yield warmInterpret('one 200-line script of loops just edited', () => reflecting(200), 3)

  const inspecting = await repeat(21, () => time(inspect, reflecting(100)))
  yield { name: '`inspect`, 100 lines just edited', samples: inspecting, unit: ' ms', target: 300 }

  yield tenfold('object (30 kB to 300 kB)', aggregating(300, 1), aggregating(3000, 1))
  yield tenfold('status items (100 to 1,000)', aggregating(1, 100), aggregating(1, 1000))
  yield tenfold('pasted customizations (100 to 1,000)', admitting(100), admitting(1000))

  const samples = await repeat(7, () => {
    const startUp = timeTestCommand(1)
    return (timeTestCommand(1000) - startUp) / (timeTestCommand(100) - startUp)
  })
  yield { name: 'ten times the test cases (100 to 1,000)', samples, unit: 'x', target: 12 }
}
