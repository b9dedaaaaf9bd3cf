import { expect, test } from 'playwright/test'
import { health } from './support/documents.ts'
import {
  button,
  editor,
  expectAccessible,
  open,
  problems,
  result,
  setScript,
  tab,
} from './support/rulepad.ts'

for (const colorScheme of ['light', 'dark'] as const) {
  test(`axe finds nothing in the Karmada view, ${colorScheme}`, async ({ page }) => {
    await page.emulateMedia({ colorScheme })
    await open(page)
    await expectAccessible(page)
    await setScript(page, 'InterpretHealth', health('return obj.status.ready == 1'))
    await expect(problems(page)).toContainText('status-missing')
    await tab(page, 'AggregateStatus').click()
    await button(page, 'Docs').click()
    await expect(page.getByText('When it is called')).toBeVisible()
    await expectAccessible(page)
  })
}

test('axe finds nothing in the other tabs and the dialogs', async ({ page }) => {
  test.slow()
  await open(page)
  await tab(page, 'Conflicts').click()
  await expect(page.getByRole('tabpanel', { name: 'Conflicts' })).toContainText('Not checked')
  await expectAccessible(page)
  for (const name of [
    'Examples',
    'Saved',
    'Import',
    'Export',
    'Share',
    'Commands and help',
    'Add its schema',
  ]) {
    await button(page, name).click()
    await expect(page.getByRole('dialog')).toBeVisible()
    await expectAccessible(page)
    await page.keyboard.press('Escape')
    await expect(button(page, name)).toBeFocused()
  }
})

test('on a phone the panes are tabs, buttons fit a finger, and nothing overflows', async ({ browser }) => {
  const phone = await browser.newContext({
    viewport: { width: 390, height: 800 },
    hasTouch: true,
    isMobile: true,
  })
  const page = await phone.newPage()
  await open(page)
  for (const control of [button(page, 'Format'), tab(page, 'Retain'), tab(page, 'Input')]) {
    expect((await control.boundingBox())?.height).toBeGreaterThanOrEqual(40)
  }
  await expectAccessible(page)
  await tab(page, 'Input').click()
  await expect(editor(page, 'input/observed')).toBeVisible()
  await tab(page, 'Result').click()
  await expect(result(page)).toContainText('healthy: true')
  await tab(page, 'More').click()
  for (const control of [button(page, 'New'), ...(await page.getByRole('tab').all())])
    await expect(control).toBeInViewport({ ratio: 1 })
  for (const address of ['./', './docs/cli.html', './docs/embedding.html']) {
    await page.goto(address)
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(390)
  }
  await phone.close()
})

test('the keyboard moves between operations, out of the editor and to the dialogs', async ({ page }) => {
  await open(page)
  await page.keyboard.press('Alt+PageUp')
  const script = editor(page, 'script/AggregateStatus').getByRole('textbox').first()
  await expect(script).toBeFocused()
  await page.keyboard.press('Tab')
  await expect(script).toBeFocused()
  await page.keyboard.press('Escape')
  await page.keyboard.press('Tab')
  await expect(script).not.toBeFocused()

  await button(page, 'Show 20 unchanged lines').press('Enter')
  await expect(button(page, 'Hide 20 unchanged lines')).toBeFocused()

  await page.keyboard.press('Alt+PageUp')
  await expect(editor(page, 'script/InterpretStatus').getByRole('textbox').first()).toBeFocused()
  await expect(button(page, 'Use the template')).toBeVisible()
  await page.keyboard.press('Tab')
  await expect(button(page, 'Use the template')).toBeFocused()

  await tab(page, 'AggregateStatus').press('ArrowDown')
  await expect(result(page)).toContainText('healthy: true')
  await page.keyboard.press('F1')
  await expect(page.getByRole('dialog')).toContainText('Alt+PageDown')
  await page.keyboard.press('ControlOrMeta+s')
  await expect(page.getByRole('dialog', { name: 'Export' })).toBeVisible()
})

test('a screen reader hears when the result changes', async ({ page }) => {
  await open(page)
  await setScript(page, 'InterpretHealth', health('return false'))
  await expect(page.getByRole('main').getByRole('status')).toHaveText('healthy: false')
})
