// `npm run test:integration`: Rulepad against a real API server and Karmada's Lua, and the site in other browsers and hosts.
import { spawnSync } from 'node:child_process'
import { fileURLToPath } from 'node:url'
import { Command, Option } from 'commander'
import { generate, record, replay } from './kubernetes/compare.mjs'
import { startKubernetes } from './kubernetes/servers.mjs'
import { compareLua, recordersIn } from './lua/compare.mjs'
import { checkWorkflow } from './workflow.mjs'

const PARTS = ['recorded', 'generated', 'lua', 'browser', 'workflow']

const {
  only,
  kubernetes,
  seed,
  count,
  programs,
  reviewed,
  record: file,
} = new Command('npm run test:integration --')
  .addOption(new Option('--only <parts...>', 'what to run').choices(PARTS).default(PARTS))
  .option('--kubernetes <version>', 'the release of kube-apiserver', '1.34.3')
  .option('--seed <number>', 'the seed of the first generated CRD or program', Number, 1)
  .option('--count <number>', 'how many cases to generate', Number, 2400)
  .option('--programs <number>', 'how many Lua programs to generate', Number, 5000)
  .option('--reviewed <number>', 'seek quick fixes in only so many of them, which is the slow part', Number)
  .option(
    '--record <file>',
    'only write the server’s answers into a .jsonl file of {name, crd, object, old, subresource}',
  )
  .parse()
  .opts()

async function againstKubernetes() {
  const server = await startKubernetes(kubernetes)
  try {
    if (file) return await record(server, file)
    const replayed = only.includes('recorded') ? await replay(server) : 0
    return replayed + (only.includes('generated') ? await generate(server, { seed, count }) : 0)
  } finally {
    server.stop()
  }
}

async function againstKarmada() {
  const { LUA_RECORDERS } = process.env
  if (LUA_RECORDERS) return compareLua(recordersIn(LUA_RECORDERS), { seed, programs, reviewed })
  if (only.length < PARTS.length) throw new Error('Set LUA_RECORDERS, as docs/CONTRIBUTING.md describes.')
  console.log("Not checked: Karmada's Lua, since LUA_RECORDERS is not set.")
  return 0
}

let failures = 0
if (file || only.includes('recorded') || only.includes('generated')) {
  failures += await againstKubernetes().catch((error) => {
    console.error(`The tests against Kubernetes ${kubernetes} could not run. ${error.message}`)
    return 1
  })
}
if (!file && only.includes('lua')) {
  failures += await againstKarmada().catch((error) => {
    console.error(`The tests against Karmada's Lua could not run. ${error.message}`)
    return 1
  })
}
if (!file && only.includes('browser')) {
  const script = fileURLToPath(new URL('browser/run.mjs', import.meta.url))
  if (spawnSync(process.execPath, [script], { stdio: 'inherit' }).status !== 0) failures++
}
if (!file && only.includes('workflow')) failures += checkWorkflow()
console.log(failures === 0 ? '\nThe integration tests passed.' : '\nThe integration tests FAILED.')
process.exit(failures === 0 ? 0 : 1)
