import { expect, type Page, test } from 'playwright/test'
import { health } from './support/documents.ts'
import {
  button,
  downloaded,
  editor,
  importFiles,
  notices,
  open,
  result,
  setScript,
  tab,
} from './support/rulepad.ts'

const script = (page: Page) => editor(page, 'script/InterpretHealth')
const stored = (page: Page) => page.evaluate(() => Object.values(localStorage).join('\n'))

async function write(page: Page, comment: string) {
  await setScript(page, 'InterpretHealth', health(`return false -- ${comment}`))
  await expect.poll(() => stored(page)).toContain(comment)
}

test('work survives a reload, even straight after a keystroke', async ({ page }) => {
  await open(page, '#example=widget')
  await setScript(page, 'InterpretReplica', 'function GetReplicas() return 12 end')
  await page.reload()
  await expect(result(page)).toContainText('replica: 12')
  await expect(tab(page, 'InterpretReplica')).toHaveAttribute('aria-selected', 'true')
})

test("two tabs do not destroy each other's work", async ({ page, context }) => {
  await open(page)
  await write(page, 'shared start')
  const other = await context.newPage()
  await open(other)
  await expect(script(other)).toContainText('shared start')
  await write(page, 'first tab')
  await write(other, 'second tab')
  await expect(notices(other)).toContainText('separate copy')
  await page.reload()
  await other.reload()
  await expect(script(page)).toContainText('first tab')
  await expect(script(other)).toContainText('second tab')
})

test('unreadable storage gives a message and a download, and is never overwritten', async ({ page }) => {
  await open(page)
  await write(page, 'precious')
  const damaged = await page.evaluate(() => {
    const [key] = Object.keys(localStorage)
    localStorage[key] = localStorage[key].slice(0, -20)
    return localStorage[key]
  })
  await page.reload()
  await expect(notices(page)).toContainText('could not be read')
  expect((await downloaded(page, 'Download it')).content.toString()).toBe(damaged)
  await write(page, 'newer work')
  expect(await stored(page)).toContain(damaged)
})

test('full storage gives a message and a download that opens again', async ({ page, browser }) => {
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
  const { name, content } = await downloaded(page, 'Download my work')

  const fresh = await browser.newPage()
  await open(fresh, page.url())
  await importFiles(fresh, { [name]: content.toString() })
  await expect(script(fresh)).toContainText('unsaved')
})

test('saved work can be reopened, deleted and brought back', async ({ page }) => {
  await open(page)
  await write(page, 'earlier')
  await button(page, 'Examples').click()
  await page.getByRole('link', { name: /ScaledObject/ }).click()
  await expect(page.getByLabel('Target kind')).toHaveValue('ScaledObject')
  await button(page, 'Saved').click()
  await button(page, 'Delete widget').click()
  expect(await stored(page)).not.toContain('earlier')
  await button(page, 'Undo').click()
  await page.getByRole('button', { name: /^widget/ }).click()
  await expect(script(page)).toContainText('earlier')
})
