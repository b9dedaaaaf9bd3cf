import { readFileSync } from 'node:fs'
import { test } from 'node:test'
import { expect as impatient } from 'playwright/test'
import sirv from 'sirv'
import { builtSite, host } from '../../support/static-host.mjs'
import { chromiumPage } from './tools.mjs'

const expect = impatient.configure({ timeout: 60_000 })

test("Policy: under the manual's header and a sub-path, every engine and the formatter run", async (t) => {
  const [, written] = /```\nContent-Security-Policy:(.*?)```/s.exec(readFileSync('docs/hosting.md', 'utf8'))
  const files = sirv(builtSite)
  const violations = []
  const server = await host(async (request, response) => {
    if (request.url === '/violations') violations.push(Buffer.concat(await request.toArray()).toString())
    if (!request.url.startsWith('/tools/rulepad/')) return response.writeHead(404).end()
    request.url = request.url.slice('/tools/rulepad'.length)
    // Reports come from the Workers too.
    response.setHeader('content-security-policy', `${written.replace(/\s+/g, ' ')}; report-uri /violations`)
    files(request, response)
  })
  t.after(server.close)

  const page = await chromiumPage(t)
  const main = page.getByRole('main')
  const click = (name) => page.getByRole('button', { name, exact: true }).click()
  await page.goto(`${server.url}tools/rulepad/`)
  await expect(main).toContainText('healthy: true')
  await page.locator('[data-editor="script/InterpretHealth"] [role=code]').click()
  await page.keyboard.press('ControlOrMeta+a')
  await page.keyboard.insertText('function InterpretHealth(obj) return 1>2 end')
  await expect(main).toContainText('healthy: false')
  await click('Format')
  await expect(main).toContainText('return 1 > 2')
  await page.getByRole('tab', { name: 'Fleet' }).click()
  await expect(main).toContainText('member1')
  await click('CRD rules')
  await expect(main).toContainText('Passed')
  await click('OCM placement')
  await expect(main).toContainText('Picks oregon')
  await page.evaluate(() => navigator.serviceWorker.ready.then(() => {}))
  await page.goto(`${server.url}tools/rulepad/docs/hosting.html`)
  await expect(main).toContainText('Content-Security-Policy')
  expect(violations).toEqual([])
})
