import { expect, type Page, test } from 'playwright/test'
import { health, object } from './support/documents.ts'
import {
  button,
  editor,
  expectAccessible,
  open,
  problems,
  result,
  setScript,
  setText,
  tab,
} from './support/rulepad.ts'

/** The lines of the script that are wholly in sight. */
const visibleLines = (page: Page) =>
  editor(page, 'script/InterpretHealth').evaluate((element) => {
    const frame = element.getBoundingClientRect()
    const lines = [...element.querySelectorAll('.view-line')].map((line) => line.getBoundingClientRect())
    return lines.filter(({ top, bottom }) => top >= frame.top && bottom <= frame.bottom).length
  })

test('a laptop shows 24 lines beside the result, a part can be maximised, and the layout is remembered', async ({
  page,
}) => {
  await page.setViewportSize({ width: 1366, height: 768 })
  await open(page)
  const faults = Array.from({ length: 60 }, (_, index) => `if false then print(unknown${index}) end`)
  await setScript(page, 'InterpretHealth', health(`${faults.join('\n')}\nreturn true`))
  await page.reload()
  await expect(problems(page)).toContainText('unknown9')
  await expect(result(page).getByText('healthy')).toBeInViewport()
  await expect(editor(page, 'input/observed')).toBeInViewport()
  await expect.poll(() => visibleLines(page)).toBeGreaterThanOrEqual(24)

  await button(page, 'Maximise the script').click()
  await expect(result(page)).toBeHidden()
  await expect.poll(() => visibleLines(page)).toBeGreaterThan(32)
  await button(page, 'Restore the script').click()

  await button(page, 'Maximise the inputs').click()
  await button(page, 'Fold the inputs').click()
  await page.getByRole('separator', { name: 'Resize the side column' }).press('ArrowLeft')
  const size = await result(page).boundingBox()
  expect(size?.height).toBeGreaterThan(600)
  await expectAccessible(page)
  await page.reload()
  await expect.poll(() => result(page).boundingBox()).toEqual(size)
  await tab(page, 'Observed object').click()
  await expect(editor(page, 'input/observed')).toBeVisible()
})

test('saved work with a very large input opens without putting it all in the page', async ({ page }) => {
  await open(page)
  await setText(page, 'input/observed', object(`data:\n${'- a line of some length\n'.repeat(10_000)}`))
  await expect(result(page)).toContainText('Gadget')
  let loadMonaco = () => {}
  const allowed = new Promise<void>((resolve) => (loadMonaco = resolve))
  await page.route(/monaco-editor.*\.js/, (route) => allowed.then(() => route.continue()))
  await page.reload()

  const plain = page.getByRole('textbox', { name: 'Observed object' })
  expect((await plain.inputValue()).length).toBeLessThan(30_000)
  await expect(plain).not.toBeEditable()
  loadMonaco()
  await editor(page, 'input/observed').getByRole('textbox').first().press('ControlOrMeta+End')
  await expect(editor(page, 'input/observed')).toContainText('10005')
})

test('typing that starts before the editor has loaded goes on in it', async ({ page }) => {
  let release = () => {}
  const released = new Promise<void>((resolve) => {
    release = resolve
  })
  await page.route('**/monaco-editor-*.js', (route) => released.then(() => route.continue()))
  await page.goto('./')
  await page
    .getByRole('textbox', { name: 'InterpretHealth script' })
    .fill('function InterpretHealth() return true end')
  for (const _ of ' end') await page.keyboard.press('ArrowLeft')
  await page.keyboard.type(' and 1')

  release()
  await page.locator('.monaco-editor').first().waitFor()
  await page.keyboard.type(' > 2')

  await expect(result(page)).toContainText('healthy: false')
})

test('an editor that a loading part has hidden comes back whole', async ({ page }) => {
  await open(page)
  await page.route('**/guide-panel-*.js', () => {})
  await button(page, 'Docs').click()
  await expect(editor(page, 'input/observed')).toBeHidden()
  await button(page, 'Docs').click()

  await setText(page, 'input/observed', 'apiVersion: example.io/v1\nkind: Widget\nmetadata: {generation: 1}')
  await expect(result(page)).toContainText('healthy: false')
})
