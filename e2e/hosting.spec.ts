import { readFileSync } from 'node:fs'
import { expect, test } from 'playwright/test'
import sirv from 'sirv'
import { firstVisit, limits } from './bench/downloads.mjs'
import { serveSite } from './bench/site.mjs'
import { health } from './support/documents.ts'
import { button, editor, open, result, setScript, tab } from './support/rulepad.ts'
import { builtSite, host } from './support/static-host.mjs'

test.use({ serviceWorkers: 'allow' })

test('under a sub-path the site asks no other host, works offline, and takes up a release on its first visit without losing work', async ({
  page,
  context,
}) => {
  const files = sirv(builtSite, { dev: true })
  let released = false
  let online = true
  const server = await host((request, response) => {
    if (!online || !request.url?.startsWith('/tools/rulepad/')) return request.destroy()
    request.url = request.url.slice('/tools/rulepad'.length)
    if (!released || request.url !== '/sw.js') return files(request, response)
    response.setHeader('content-type', 'text/javascript')
    response.end(`${readFileSync(`${builtSite}/sw.js`)}\n// another release`)
  })
  const site = `${server.url}tools/rulepad/`
  const requested: string[] = []
  context.on('request', (request) => requested.push(request.url()))

  await open(page, site)
  await setScript(page, 'InterpretHealth', health('return false -- kept'))
  await page.waitForFunction(() => navigator.serviceWorker.controller, null, { timeout: 45_000 })

  released = true
  await page.evaluate(async () => (await navigator.serviceWorker.ready).update())
  await Promise.all([page.waitForEvent('load'), button(page, 'Update now').click()])
  await expect(editor(page, 'script/InterpretHealth')).toContainText('kept')

  online = false
  await page.reload()
  await expect(result(page)).toContainText('healthy: false')
  await tab(page, 'Fleet').click()
  await expect(page.getByText('member1').first()).toBeVisible()
  await page.goto(`${site}docs/findings.html#status-missing`)
  await expect(page.locator(':target')).toHaveText('status-missing')

  expect(requested.filter((url) => url.startsWith('http') && !url.startsWith(site))).toEqual([])
  server.close()
})

test('a first visit stays within its limits, to the result and to the editor', async ({ browser }) => {
  const site = await serveSite()
  const [toResult, toEditor] = await firstVisit({ browser, site })
  site.close()
  expect(toResult).toBeGreaterThan(100)
  expect(toResult).toBeLessThanOrEqual(limits.result)
  expect(toEditor).toBeLessThanOrEqual(limits.editor)
})

test('the content security policy blocks inline scripts and other origins', async ({ page }) => {
  let reached = false
  const other = await host((_request, response) => {
    reached = true
    response.end()
  })
  await open(page)
  await expect(page.addScriptTag({ content: 'window.ran = true' })).rejects.toThrow(/Content Security Policy/)
  await expect(page.evaluate((url) => fetch(url, { mode: 'no-cors' }), other.url)).rejects.toThrow()
  expect(reached).toBe(false)
  other.close()
})

test('the licence notices cover the page, the Worker and the formatter', () => {
  const notices = readFileSync(`${builtSite}/licenses.txt`, 'utf8')
  for (const name of ['react', 'monaco-editor', 'fengari', 'idb', 'yaml', 're2js', '@johnnymorganz/stylua']) {
    expect(notices).toMatch(new RegExp(`^${name} \\d`, 'm'))
  }
})

test('every link in the manual leads to a page and a heading', async ({ page, baseURL }) => {
  const ids = new Map<string, string[]>()
  const links = new Set([`${baseURL}docs/index.html`])
  for (const link of links) {
    const [address, id] = link.split('#')
    if (!ids.has(address)) {
      expect((await page.goto(address))?.headers()['content-type'], address).toMatch(/html/)
      await expect(page, address).toHaveTitle(/Rulepad manual/)
      ids.set(address, await page.locator('[id]').evaluateAll((all) => all.map(({ id }) => id)))
      const found = await page
        .locator('main a')
        .evaluateAll((all) => all.map((a) => (a as HTMLAnchorElement).href))
      for (const href of found) if (href.startsWith(`${baseURL}`)) links.add(href)
    }
    if (id) expect(ids.get(address), link).toContain(id)
  }
  expect(ids.size).toBeGreaterThan(10)
})
