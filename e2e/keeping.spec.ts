import { readFileSync } from 'node:fs'
import { expect, type Page, test } from 'playwright/test'
import { health, object } from './support/documents.ts'
import {
  button,
  downloaded,
  editor,
  importFiles,
  notices,
  open,
  result,
  setScript,
  setText,
  tab,
} from './support/rulepad.ts'

const script = (page: Page) => editor(page, 'script/InterpretHealth')
const savedRows = (page: Page) => page.getByRole('dialog').getByRole('listitem')

/** Saved lists only what storage has answered for. */
async function write(page: Page, comment: string) {
  await setScript(page, 'InterpretHealth', health(`return false -- ${comment}`))
  await button(page, 'Saved').click()
  await savedRows(page).first().waitFor()
  await page.keyboard.press('Escape')
}

test('work survives a reload straight after a keystroke, and can be deleted and brought back', async ({
  page,
}) => {
  await open(page, '#example=widget')
  await write(page, 'earlier')
  await setScript(page, 'InterpretReplica', 'function GetReplicas() return 12 end')
  await page.reload()
  await expect(result(page)).toContainText('replica: 12')

  await button(page, 'Examples').click()
  await page.getByRole('link', { name: /ScaledObject/ }).click()
  await expect(page.getByLabel('Target kind')).toHaveValue('ScaledObject')
  await page.goBack()
  await expect(page.getByLabel('Target kind')).toHaveValue('Widget')

  await importFiles(page, { 'a.yaml': object('status: {}', { kind: 'Widget' }) })
  await expect(button(page, 'Undo')).toBeVisible()
  await setText(page, 'input/desired', object('spec: {} # edited', { kind: 'Widget' }))
  await expect(button(page, 'Undo')).toBeHidden()

  await button(page, 'Saved').click()
  await button(page, 'Delete widget').dblclick()
  await button(page, 'Undo').click()
  await expect(savedRows(page)).toHaveCount(1)
  await page.getByRole('button', { name: /^widget/ }).click()
  await page.reload()
  await expect(result(page)).toContainText('replica: 12')
})

test("two tabs do not destroy each other's work, and only an edit makes a copy", async ({
  page,
  context,
}) => {
  await open(page)
  await write(page, 'shared start')
  const other = await context.newPage()
  await open(other)
  await expect(script(other)).toContainText('shared start')
  await tab(other, 'Retain').click()
  await button(other, 'Saved').click()
  await other.keyboard.press('Escape')
  await other.reload()
  await write(page, 'first tab')
  await button(page, 'Saved').click()
  await expect(savedRows(page)).toHaveCount(1)

  await write(other, 'second tab')
  await expect(notices(other)).toContainText('separate copy')
  await page.reload()
  await other.reload()
  await expect(script(page)).toContainText('first tab')
  await expect(script(other)).toContainText('second tab')
})

test('work in local storage moves over, and what is unreadable is kept and can be downloaded', async ({
  page,
}) => {
  const whole = readFileSync('src/workspace/fixtures/v1/crd.json', 'utf8')
  const items = { 'rulepad:workspace:1-2': whole, 'rulepad:workspace:3-4': whole.slice(0, -20) }
  await page.goto('./licenses.txt')
  await page.evaluate((items) => void Object.assign(localStorage, items), items)
  await open(page, '#crd')
  await expect.poll(() => page.evaluate(() => localStorage.length)).toBe(0)
  await page.reload()
  await expect(page.getByRole('main')).toContainText('size cannot shrink')
  await expect(notices(page)).toContainText('could not be read')
  expect((await downloaded(page, 'Download it')).content.toString()).toBe(whole.slice(0, -20))
})

test('with storage full, work stays in reach, and its download opens again', async ({
  page,
  browser,
  baseURL,
}) => {
  const devTools = await page.context().newCDPSession(page)
  await devTools.send('Storage.overrideQuotaForOrigin', { origin: new URL(baseURL).origin, quotaSize: 1 })
  await open(page)
  await page.evaluate(() => {
    for (let size = 2 ** 22; size > 0; size >>= 1) {
      try {
        localStorage[`filler ${size}`] = 'x'.repeat(size)
      } catch {}
    }
  })
  await setScript(page, 'InterpretHealth', health('return false -- unsaved'))
  await expect(notices(page)).toContainText('storage is full')
  await page.goto('./#example=keda-scaledobject')
  await expect(page.getByLabel('Target kind')).toHaveValue('ScaledObject')
  await button(page, 'Back to my work').click()
  await expect(script(page)).toContainText('unsaved')
  const { name, content } = await downloaded(page, 'Download my work')

  const fresh = await browser.newPage()
  await open(fresh, page.url())
  await importFiles(fresh, {
    'a.json': content.toString().replace('unsaved', 'other'),
    [name]: content.toString(),
  })
  await expect(script(fresh)).toContainText('unsaved')
  await button(fresh, 'Saved').click()
  await expect(savedRows(fresh)).toHaveCount(2)
})
