import { readFileSync } from 'node:fs'
import { gzipSync } from 'node:zlib'
import { builtSite } from '../support/static-host.mjs'
import { repeat } from './site.mjs'

function noteMilestones() {
  const observer = new MutationObserver(() => {
    if (document.querySelector('.result-line')) window.resultAt ??= Date.now()
    if (document.querySelector('.monaco-editor .view-line')) window.editorAt ??= Date.now()
  })
  observer.observe(document, { subtree: true, childList: true })
}

/** The gzipped kilobytes that were asked for before the result, and before the editor. */
export async function firstVisit({ browser, site }) {
  const page = await browser.newPage({ viewport: { width: 1440, height: 900 }, serviceWorkers: 'block' })
  site.requests.length = 0
  await page.addInitScript(noteMilestones)
  await page.goto(site.url)
  const milestones = await page.waitForFunction(() => window.editorAt && [window.resultAt, window.editorAt])
  const kilobytesBefore = (time) =>
    site.requests
      .filter(({ at }) => at <= time)
      .reduce((sum, { path }) => sum + gzipSync(readFileSync(builtSite + path)).length / 1000, 0)
  const sizes = (await milestones.jsonValue()).map(kilobytesBefore)
  await page.close()
  return sizes
}

export const limits = { result: 249, editor: 970 }

export async function* downloads(bench) {
  const visits = await repeat(5, () => firstVisit(bench))
  // The limits hold for every visit, so the largest is what counts.
  const column = (index) => [Math.max(...visits.map((sizes) => sizes[index]))]
  yield {
    name: 'downloaded before the first result, gzipped',
    samples: column(0),
    unit: ' kB',
    target: limits.result,
  }
  yield {
    name: 'downloaded before the editor is usable, gzipped',
    samples: column(1),
    unit: ' kB',
    target: limits.editor,
  }
}
