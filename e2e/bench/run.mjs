// Measures the production build. `npm run bench -- WORD` runs only the groups whose name has WORD.
import { cpus } from 'node:os'
import { chromium } from 'playwright'
import { launchOptions } from '../support/chromium.mjs'
import { downloads } from './downloads.mjs'
import { engine } from './engine.mjs'
import { heap } from './heap.mjs'
import { largeInputs } from './large-inputs.mjs'
import { serveSite } from './site.mjs'
import { typing } from './typing.mjs'

const groups = { engine, downloads, typing, largeInputs, heap }
const wanted = Object.entries(groups).filter(([name]) => name.includes(process.argv[2] ?? ''))

const round = (value) => Number(value.toPrecision(3))

function summarize(samples) {
  const sorted = samples.toSorted((a, b) => a - b)
  return { median: sorted[sorted.length >> 1], spread: `${round(sorted[0])} to ${round(sorted.at(-1))}` }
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
    console.log(
      `| ${name} | ${round(median)}${unit} | ${spread} | ${target}${unit}${missed ? ', MISSED' : ''} |`,
    )
  }
}

await browser.close()
site.close()
