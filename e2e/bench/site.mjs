import { deflateSync } from 'node:zlib'
import sirv from 'sirv'
import { builtSite, host } from '../support/static-host.mjs'

/** Serves the built site on loopback, and keeps the time and path of each request. */
export async function serveSite() {
  const files = sirv(builtSite, { maxAge: 3600 })
  const requests = []
  const server = await host((request, response) => {
    requests.push({ at: Date.now(), path: request.url === '/' ? '/index.html' : request.url })
    files(request, response)
  })
  return { ...server, requests }
}

export const settled = (page) => page.waitForFunction(() => !document.querySelector('[aria-busy=true]'))

export async function openWorkspace({ browser, site }, workspace) {
  const page = await browser.newPage({ viewport: { width: 1440, height: 900 }, serviceWorkers: 'block' })
  const data = deflateSync(JSON.stringify({ rulepad: 1, ...workspace })).toString('base64url')
  await page.goto(`${site.url}#v1=${data}.end`)
  await page.locator('.monaco-editor').first().waitFor()
  await settled(page)
  return page
}

/** Puts the cursor at the end of an editor's first line. */
export async function focusFirstLine(page, path) {
  await page
    .locator(`[data-editor="${path}"] .monaco-editor[role=code]`)
    .click({ position: { x: 60, y: 14 } })
  await page.keyboard.press('ControlOrMeta+Home')
  await page.keyboard.press('End')
}

/** Milliseconds from the press of `key` to the end of the first frame in which `selector` shows fresh, changed content. */
export async function timeKey(page, key, selector) {
  await page.evaluate((selector) => {
    const element = document.querySelector(selector)
    const before = element.textContent
    window.timed = new Promise((resolve, reject) => {
      let pressed
      addEventListener('keydown', (event) => (pressed = event.timeStamp), { capture: true, once: true })
      const timer = setTimeout(reject, 20_000, new Error(`${selector} did not change`))
      const observer = new MutationObserver(() => {
        if (element.textContent === before || element.querySelector('[aria-busy=true]')) return
        observer.disconnect()
        clearTimeout(timer)
        requestAnimationFrame(() => setTimeout(() => resolve(performance.now() - pressed)))
      })
      observer.observe(element, { subtree: true, childList: true, characterData: true, attributes: true })
    })
  }, selector)
  await page.keyboard.press(key)
  return page.evaluate(() => window.timed)
}

export const panelOf = (id) => `[role=tabpanel][id$="-content-${id}"]`

export async function repeat(times, measure) {
  const samples = []
  for (let index = 0; index < times; index++) samples.push(await measure(index))
  return samples
}
