// Makes the README's pictures from the production build.
import { chromium } from 'playwright'
import { serveSite, settled } from './bench/site.mjs'
import { launchOptions } from './support/chromium.mjs'

const site = await serveSite()
const browser = await chromium.launch(launchOptions())
const page = await browser.newPage({ viewport: { width: 1366, height: 640 }, deviceScaleFactor: 1.5 })
await page.goto(site.url)
await page.getByRole('tab', { name: 'AggregateStatus' }).click()

// Takes out a guard, so that the picture shows a finding.
await page.locator('.monaco-editor').getByText('local status').dblclick()
await page.keyboard.press('End')
for (const _ of ' or {}') await page.keyboard.press('Backspace')
await page.getByRole('button', { name: /^Fix/ }).first().waitFor()
await page.getByRole('heading', { name: 'Rulepad' }).click()
await settled(page)
await page.waitForTimeout(500)
await page.screenshot({ path: 'docs/screenshot.png' })

await page.getByRole('button', { name: /^Fix/ }).first().click()
await page.getByRole('tab', { name: 'Fleet' }).click()
await page.getByRole('button', { name: 'Maximise the answers' }).click()
await page
  .getByRole('button', { name: /in member1/ })
  .first()
  .waitFor()
await settled(page)
await page.waitForTimeout(500)
await page.screenshot({ path: 'docs/fleet.png' })

await browser.close()
site.close()
