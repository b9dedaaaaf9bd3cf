import { readFileSync } from 'node:fs'
import { gzipSync } from 'node:zlib'
import { expect, type Page, test } from 'playwright/test'
import { gadgetSize, health, object } from './support/documents.ts'
import {
  button,
  editor,
  expectAccessible,
  exportedYaml,
  open,
  result,
  setScript,
  setText,
  tab,
} from './support/rulepad.ts'
import { builtSite, host } from './support/static-host.mjs'

const codeBlock = `<pre><code>${gadgetSize}---\n${object('spec: {size: 6}')}</code></pre>`

let body = ''
let docs: Awaited<ReturnType<typeof host>>

test.beforeAll(async ({ baseURL }) => {
  docs = await host((_request, response) => {
    const style = '<style>.night { color: white; background: black }</style>'
    response.setHeader('content-type', 'text/html')
    response.end(`<!doctype html>${style}<script src="${baseURL}embed.js" defer></script>${body}`)
  })
})
test.afterAll(() => docs.close())

async function visitDocs(page: Page, html: string) {
  body = html
  await page.goto(docs.url)
}

const frameOf = (page: Page, id: string) => page.frameLocator(`#${id} iframe`)

test('embed.js is at most 3 kB gzipped', () => {
  expect(gzipSync(readFileSync(`${builtSite}/embed.js`)).length).toBeLessThanOrEqual(3000)
})

test('two embeds on another origin work apart, and leave saved work alone', async ({ page, baseURL }) => {
  await open(page)
  await setScript(page, 'InterpretHealth', health('return false -- my own'))

  await visitDocs(
    page,
    `<rulepad-embed id="a">${codeBlock}</rulepad-embed>
     <rulepad-embed id="b" link="${baseURL}#example=widget" operation="ReviseReplica" replicas="8" readonly></rulepad-embed>`,
  )
  const [first, second] = [frameOf(page, 'a'), frameOf(page, 'b')]
  await expect(button(first, 'replica: 6, requires: null')).toBeVisible()
  await expect(page.locator('#a pre')).toBeHidden()

  const height = async () => (await page.locator('#a iframe').boundingBox())?.height ?? 0
  await expect(editor(first, 'script/InterpretReplica')).toBeVisible()
  const before = await height()
  await setText(first, 'script/InterpretReplica', `function GetReplicas()${'\n'.repeat(12)}return 99 end`)
  await expect(button(first, 'replica: 99, requires: null')).toBeVisible()
  await expect.poll(height).toBeGreaterThan(before + 150)

  await setText(second, 'script/ReviseReplica', 'ignored')
  await tab(second, 'Result').click()
  await expect(result(second).getByRole('insertion')).toContainText('replicas: 8')

  const [opened] = await Promise.all([
    page.waitForEvent('popup'),
    first.getByRole('link', { name: 'Open in Rulepad' }).click(),
  ])
  await expect(result(opened)).toContainText('replica: 99')
  await button(first, 'Reset').click()
  await expect(button(first, 'replica: 6, requires: null')).toBeVisible()
  await button(opened, 'Back to my work').click()
  await expect(editor(opened, 'script/InterpretHealth')).toContainText('my own')
  await button(opened, 'Saved').click()
  await expect(opened.getByRole('dialog').getByRole('listitem')).toHaveCount(1)
})

test('an embed loads only when near the screen, follows the theme around it, also while it loads, and ignores stray messages', async ({
  page,
}) => {
  await visitDocs(
    page,
    `<div style="height: 3000px"></div><main><rulepad-embed id="a">${codeBlock}</rulepad-embed></main>`,
  )
  await page.evaluate(() =>
    customElements.whenDefined('rulepad-embed').then(() => new Promise(requestAnimationFrame)),
  )
  expect(page.frames()).toHaveLength(1)
  const toggleTheme = () => page.locator('main').evaluate((main) => main.classList.toggle('night'))
  await toggleTheme()
  await page.route(/\?embed/, (route) => toggleTheme().then(() => route.continue()))
  await page.locator('#a').scrollIntoViewIfNeeded()
  const root = frameOf(page, 'a').locator('html')
  await expect(page.locator('#a pre')).toBeHidden()
  await expect(root).toHaveAttribute('data-theme', 'light')

  await page.evaluate(() => postMessage({ rulepad: 'height', height: 3999 }, '*'))
  await root.evaluate(() => parent.postMessage({ rulepad: 'height', height: '3999' }, '*'))
  await toggleTheme()
  await expect(root).toHaveAttribute('data-theme', 'dark')
  expect((await page.locator('#a iframe').boundingBox())?.height).toBeLessThan(1000)

  const themeAfterStray = await root.evaluate(async (html) => {
    postMessage({ rulepad: 'theme', theme: 'light' }, '*')
    await new Promise((resolve) => addEventListener('message', resolve))
    await new Promise(requestAnimationFrame)
    return html.dataset.theme
  })
  expect(themeAfterStray).toBe('dark')
})

test('a broken code block stays readable above its error, and a wrong operation lists the right ones', async ({
  page,
}) => {
  await visitDocs(
    page,
    `<rulepad-embed id="a"><pre>kind: [</pre></rulepad-embed>
     <rulepad-embed id="b" operation="GetReplicas">${codeBlock}</rulepad-embed>`,
  )
  await expect(frameOf(page, 'a').getByRole('alert')).toContainText('The code block cannot be read. line 1')
  await expect(page.locator('#a iframe')).toHaveCSS('opacity', '1')
  await expect(page.locator('#a pre')).toBeVisible()
  await expect(frameOf(page, 'b').getByRole('alert')).toContainText('InterpretReplica, ')
})

test('the iframe snippet from the share dialog works by itself', async ({ page }) => {
  await open(page)
  await button(page, 'Share').click()
  await button(page, 'Embed code').click()
  await expect(button(page, 'Copied')).toBeVisible()
  await visitDocs(page, await page.evaluate(() => navigator.clipboard.readText()))
  await expect(button(page.frameLocator('iframe'), 'healthy: true')).toBeVisible()
})

test('an embed is accessible', async ({ page }) => {
  await open(page, '?embed#example=widget')
  await expectAccessible(page)
})

test.describe('without JavaScript', () => {
  test.use({ javaScriptEnabled: false })
  test('the code block still reads', async ({ page }) => {
    await visitDocs(page, `<rulepad-embed>${codeBlock}</rulepad-embed>`)
    await expect(page.getByText('function GetReplicas')).toBeVisible()
  })
})

test('from an iframe with the sandbox that the manual gives, a reader can open Rulepad and download', async ({
  page,
  baseURL,
}) => {
  const sandbox = /^sandbox=.*/m.exec(readFileSync('docs/embedding.md', 'utf8'))?.[0]
  expect(sandbox).toContain('allow-scripts')
  await visitDocs(
    page,
    `<iframe ${sandbox} src="${baseURL}?embed#example=widget" width="800" height="600"></iframe>`,
  )
  const frame = page.frameLocator('iframe')
  await expect(button(frame, 'healthy: true')).toBeVisible()
  const [opened] = await Promise.all([
    page.waitForEvent('popup'),
    frame.getByRole('link', { name: 'Open in Rulepad' }).click(),
  ])
  expect(await exportedYaml(opened)).toContain('kind: Widget')
})
