import { test } from 'node:test'
import { expect } from 'playwright/test'
import sirv from 'sirv'
import { builtSite, host } from '../../support/static-host.mjs'
import { firefox, webKit } from './tools.mjs'
import { startDriver } from './webdriver.mjs'

const button = (name) => `//button[normalize-space()="${name}"]`

async function typeHealth(page, body) {
  await page.click('//*[@data-editor="script/InterpretHealth"]//*[@role="code"]')
  expect(await page.evaluate('return document.activeElement.ariaLabel')).toBe('InterpretHealth script')
  await page.selectAll()
  await page.type(`function InterpretHealth(obj) ${body} end `)
}

for (const [name, install] of Object.entries({ Firefox: firefox, WebKit: webKit })) {
  test(`${name}: edit, result, timeout, saved work, share and reopen`, async (t) => {
    const browser = install()
    if (browser.missing) return t.skip(`NOT CHECKED: ${browser.missing}`)
    const site = await host(sirv(builtSite))
    t.after(site.close)
    const inSession = await startDriver(t, browser)

    const link = await inSession(async (page) => {
      await page.post('url', { url: site.url })
      await page.expectText('healthy: true')
      await typeHealth(page, 'while true do end')
      await page.expectText('context deadline exceeded')
      await typeHealth(page, 'return 1 > 2')
      await page.post('refresh')
      await page.expectText('healthy: false')

      // A new tab has nothing but the database to go by.
      const { handle } = await page.post('window/new', { type: 'tab' })
      await page.post('window', { handle })
      await page.post('url', { url: site.url })
      await page.expectText('healthy: false')
      await page.click(button('Share'))
      await page.expectText(' characters')
      const stray = await page.evaluate(
        'return Object.keys(localStorage).filter((key) => key.includes(":workspace:"))',
      )
      if (stray.length > 0) throw new Error('Saved work stayed in local storage.')
      return page.evaluate('return document.querySelector("[aria-label=Link]").value')
    })

    await inSession(async (page) => {
      await page.post('url', { url: link })
      await page.expectText('healthy: false')
      await page.click(button('CRD rules'))
      await page.expectText('Passed')
      await page.click(button('OCM placement'))
      await page.expectText('Picks oregon')
    })
  })
}
