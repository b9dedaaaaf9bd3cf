// Measures the production build. `npm run bench -- WORD` runs only the groups whose name has WORD.
import { cpus } from 'node:os'
import { chromium } from 'playwright'
import { launchOptions } from '../support/chromium.mjs'
import { behaviour } from './behaviour.mjs'
import { commands } from './commands.mjs'
import { downloads } from './downloads.mjs'
import { engine } from './engine.mjs'
import { findings } from './findings.mjs'
import { fixes } from './fixes.mjs'
import { fleet } from './fleet.mjs'
import { heap } from './heap.mjs'
import { karmadactl } from './karmadactl.mjs'
import { largeInputs } from './large-inputs.mjs'
import { largestInputs } from './largest-inputs.mjs'
import { render } from './render.mjs'
import { runaways } from './runaways.mjs'
import { serveSite } from './site.mjs'
import { slips } from './slips.mjs'
import { typing } from './typing.mjs'

const groups = {
  engine,
  karmadactl,
  commands,
  findings,
  fixes,
  behaviour,
  slips,
  runaways,
  largestInputs,
  downloads,
  typing,
  fleet,
  render,
  largeInputs,
  heap,
}
const wanted = Object.entries(groups).filter(([name]) => name.includes(process.argv[2] ?? ''))

const round = (value) => Number(value.toPrecision(3))

function summarize(samples) {
  const sorted = samples.toSorted((a, b) => a - b)
  const at = (share) => sorted[Math.round(share * (sorted.length - 1))]
  return { median: at(0.5), spread: `${round(at(0.1))} to ${round(at(0.9))}` }
}

const site = await serveSite()
const browser = await chromium.launch(launchOptions())
console.log(`${cpus().length} x ${cpus()[0].model}, Node ${process.version}, Chromium ${browser.version()}\n`)
console.log('| Measure | Median | Spread | Target |\n| --- | --- | --- | --- |')

for (const [, group] of wanted) {
  for await (const { name, samples, unit, target } of group({ browser, site })) {
    const { median, spread } = summarize(samples)
    const missed = median > target
    if (missed) process.exitCode = 1
    const goal = target === undefined ? 'none' : `${target}${unit}${missed ? ', MISSED' : ''}`
    console.log(`| ${name} | ${round(median)}${unit} | ${spread} | ${goal} |`)
  }
}

await browser.close()
site.close()
