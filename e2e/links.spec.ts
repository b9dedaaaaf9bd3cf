import { readFileSync } from 'node:fs'
import { deflateSync } from 'node:zlib'
import { marked } from 'marked'
import { expect, test } from 'playwright/test'
import { health, object } from './support/documents.ts'
import {
  button,
  editor,
  notices,
  open,
  problems,
  result,
  setScript,
  setText,
  shareLink,
  tab,
} from './support/rulepad.ts'

const fixture = (name: string) => readFileSync(`src/workspace/fixtures/v1/${name}`, 'utf8').trim()

test('Share copies a link that gives the same result in a fresh profile', async ({ page, browser }) => {
  await open(page)
  await setScript(
    page,
    'InterpretStatus',
    'function ReflectStatus(obj) return { sum = obj.spec.replicas + 4 * 1024 ^ 3 } end',
  )
  await button(page, 'Share').click()
  await expect(page.getByRole('dialog')).toContainText('Anyone with the link can read')
  await expect(page.getByRole('dialog')).toContainText('copied to the clipboard')
  const link = await page.evaluate(() => navigator.clipboard.readText())
  await expect(page.getByRole('dialog')).toContainText(`${link.length.toLocaleString('en')} characters`)

  const fresh = await browser.newPage()
  await open(fresh, link)
  await expect(result(fresh)).toContainText('sum: 4294967299')
})

test("a link leaves the visitor's own work alone, even once edited", async ({ page }) => {
  await open(page)
  const link = await shareLink(page)
  await setScript(page, 'InterpretHealth', health('return false -- my own'))
  await page.goto(link)
  await expect(result(page)).toContainText('healthy: true')
  await setScript(page, 'InterpretHealth', health('return true -- their link, edited'))
  await button(page, 'Back to my work').click()
  await expect(editor(page, 'script/InterpretHealth')).toContainText('my own')
  await button(page, 'Saved').click()
  await expect(page.getByRole('dialog').getByRole('listitem')).toHaveCount(2)
})

test('a Secret draws a warning, and a part can be left out', async ({ page }) => {
  await open(page)
  await setText(page, 'input/observed', object('stringData: {password: hunter2}', { kind: 'Secret' }))
  await button(page, 'Share').click()
  await expect(page.getByRole('dialog')).toContainText('This link holds a Secret')
  await page.getByRole('checkbox', { name: 'Observed object' }).uncheck()
  await expect(page.getByRole('dialog')).not.toContainText('holds a Secret')
  await expect(page.getByRole('textbox', { name: 'Link' })).toHaveValue(/#v1=/)
  await page.goto(await page.getByRole('textbox', { name: 'Link' }).inputValue())
  await page.reload()
  await expect(page.getByText('Paste the live object')).toBeVisible()
})

test('a bad link says what is wrong with it, and one of format 1 opens even when escaped', async ({
  page,
}) => {
  const whole = fixture('karmada.link')
  const bomb = deflateSync(Buffer.alloc(11 * 2 ** 20, ' ')).toString('base64url')
  const faults = {
    'cut off': whole.slice(0, 200),
    corrupt: whole.slice(0, 100) + whole.slice(120),
    'too large': `#v1=${bomb}.end`,
    'newer version': whole.replace('#v1', '#v99'),
    'no example named': '#example=missing',
  }
  for (const [message, fragment] of Object.entries(faults)) {
    await open(page, fragment)
    await expect(notices(page)).toContainText(message)
    await expect(result(page)).toContainText('healthy: true')
  }
  await open(page, whole.replace('=', '%3D'))
  await expect(result(page)).toContainText('replicas: 4')
})

test('markup stays text in names, scripts, errors, results, output, hovers and Markdown', async ({
  page,
}) => {
  const markup = '<img class=planted src=x> [planted](https://example.invalid) ```'
  await open(page)
  await page.getByLabel('Name', { exact: true }).fill(markup)
  await setText(page, 'input/observed', object(`status:\n  note: "${markup}"`, { kind: 'Widget' }))
  await setScript(
    page,
    'InterpretStatus',
    `function ReflectStatus(obj)\n  print(obj.status.note)\n  return obj.status\nend\n--[[\n\`\`\`\n${markup}\n]]`,
  )
  await expect(result(page)).toContainText(markup)
  await expect(page.getByRole('region', { name: 'Output' })).toContainText(markup)

  await button(page, 'Share').click()
  await button(page, 'Markdown for an issue').click()
  await expect(button(page, 'Copied')).toBeVisible()
  const html = await marked(await page.evaluate(() => navigator.clipboard.readText()))
  expect(html).toMatch(/InterpretStatus script.*Observed object.*Result.*&lt;img class=planted/s)
  expect(html.match(/<(img|a) /g)).toEqual(['<a '])
  await page.keyboard.press('Escape')

  await tab(page, 'Problems').click()
  await setScript(page, 'InterpretStatus', 'function ReflectStatus(obj)\n  error(obj.status.note)\nend')
  await expect(problems(page)).toContainText('<img class=planted src=x>')
  await editor(page, 'script/InterpretStatus').locator('.squiggly-error').hover({ force: true })
  await expect(page.locator('.monaco-hover').filter({ hasText: '<img class=planted src=x>' })).toBeVisible()
  await expect(
    page.locator('.planted, [href*="example.invalid"], [data-href*="example.invalid"]'),
  ).toHaveCount(0)
})
