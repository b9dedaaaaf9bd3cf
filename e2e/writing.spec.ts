import { expect, test } from 'playwright/test'
import { health, object } from './support/documents.ts'
import {
  button,
  editor,
  exportedYaml,
  open,
  panel,
  problems,
  result,
  setScript,
  setText,
  tab,
} from './support/rulepad.ts'

const inputs = {
  Retain: ['Desired object', 'Observed object'],
  InterpretReplica: ['Desired object'],
  InterpretComponent: ['Desired object'],
  ReviseReplica: ['Desired object'],
  InterpretStatus: ['Observed object'],
  AggregateStatus: ['Desired object', 'Status items'],
  InterpretHealth: ['Observed object'],
  InterpretDependency: ['Desired object'],
}

test.beforeEach(({ page }) => open(page))

test('the first screen is a working example, and each operation shows only its own inputs', async ({
  page,
}) => {
  await expect(result(page)).toContainText('healthy: true')
  await expect(problems(page)).toContainText('No problems found')
  await expect(page.getByRole('img', { name: 'passing', exact: true })).toHaveCount(5)
  for (const [operation, titles] of Object.entries(inputs)) {
    await tab(page, operation).click()
    await expect(editor(page, `script/${operation}`)).toBeVisible()
    await expect(page.getByRole('tablist', { name: 'Inputs' }).getByRole('tab')).toContainText(titles)
    await expect(page.getByLabel('Replica count')).toHaveCount(operation === 'ReviseReplica' ? 1 : 0)
  }
})

test('an operation is marked unset, passing or failing, and an empty script is left out of the export', async ({
  page,
}) => {
  const mark = tab(page, 'Retain').getByRole('img')
  await expect(mark).toHaveAccessibleName('unset')
  await tab(page, 'Retain').click()
  await button(page, 'Use the template').click()
  await expect(mark).toHaveAccessibleName('passing')
  expect(await exportedYaml(page)).toContain('retention:')
  await setText(page, 'script/Retain', 'function Retain() error("no") end')
  await expect(mark).toHaveAccessibleName('failing')
  await setText(page, 'script/Retain', '')
  await expect(mark).toHaveAccessibleName('unset')
  expect(await exportedYaml(page)).not.toContain('retention:')
})

test('each pane has its own undo history', async ({ page }) => {
  await setScript(page, 'InterpretHealth', health('return false'))
  await setScript(page, 'InterpretReplica', 'function GetReplicas() return 77 end')
  await tab(page, 'InterpretHealth').click()
  await expect(result(page)).toContainText('healthy: false')
  await editor(page, 'script/InterpretHealth').click()
  await page.keyboard.press('ControlOrMeta+z')
  await expect(result(page)).toContainText('healthy: true')
  await tab(page, 'InterpretReplica').click()
  await expect(result(page)).toContainText('replica: 77')
})

test('all eight panes can be stacked, the result follows the one in focus, and each has its documentation', async ({
  page,
}) => {
  await page.getByLabel('Show all stacked').check()
  await expect(page.locator('[data-editor^="script/"] .monaco-editor[role=code]')).toHaveCount(8)
  await expect(editor(page, 'script/InterpretHealth')).toBeInViewport()
  await editor(page, 'script/InterpretReplica').click()
  await expect(result(page)).toContainText('replica: 5')

  await tab(page, 'InterpretComponent').click()
  await button(page.getByRole('region', { name: 'InterpretComponent pane' }), 'Docs').click()
  const docs = page.getByRole('region', { name: 'InterpretComponent documentation' })
  for (const text of [
    'componentResource',
    'GetComponents',
    'Karmada 1.15',
    'If it is missing',
    'If it fails',
    'resourceAdd',
  ]) {
    await expect(docs).toContainText(text)
  }
})

test('results follow typing in the script, the object and the replica count', async ({ page }) => {
  await editor(page, 'input/observed').getByText('readyReplicas').click()
  await page.keyboard.press('End')
  await page.keyboard.press('Backspace')
  await page.keyboard.type('1')
  await expect(result(page)).toContainText('healthy: false')

  await tab(page, 'ReviseReplica').click()
  await page.getByLabel('Replica count').fill('9')
  await expect(result(page)).toContainText('revised:')
  await expect(result(page).getByRole('deletion')).toHaveText(/replicas: 5/)
  await expect(result(page).getByRole('insertion')).toHaveText(/replicas: 9/)
})

test("print spells tables out, and an error is marked on its line in Karmada's words", async ({ page }) => {
  await setScript(page, 'InterpretHealth', health('print("seen", obj.status) return true'))
  await expect(result(page).getByRole('region', { name: 'Output' })).toContainText(
    /line 2.*seen.*readyReplicas = 3/s,
  )

  await setScript(page, 'InterpretHealth', health('return obj.stauts.ready'))
  await expect(result(page)).toContainText(
    "<string>:2: attempt to index a non-table object(nil) with key 'ready'",
  )
  await expect(problems(page)).toContainText('InterpretHealth, line 2')
  await expect(editor(page, 'script/InterpretHealth').locator('.squiggly-error')).toHaveCount(1)
})

test('a broken input names its line, and a target that differs from the object names the part', async ({
  page,
}) => {
  await setText(page, 'input/observed', object('spec:\n\tsize: 1'))
  await expect(result(page)).toContainText(/Observed object: line 6, column 1: .*tab/i)
  await expect(result(page)).not.toContainText('healthy')

  await setText(page, 'input/observed', object('spec: {}', { kind: 'Widget' }))
  await page.getByLabel('Target kind').fill('Gadget')
  await expect(result(page)).toContainText(/kind.*Widget.*Gadget/)
  await expect(result(page)).not.toContainText('apiVersion')
  await button(page, 'Take the target from this object').click()
  await expect(page.getByLabel('Target kind')).toHaveValue('Widget')
  await page.getByLabel('Target apiVersion').fill('example.io/v2')
  await expect(result(page)).toContainText(/apiVersion.*example.io\/v1.*example.io\/v2/)
})

test('a blank workspace gets a sample and cases that cover its script, and is green only once reviewed', async ({
  page,
}) => {
  await button(page, 'New').click()
  await button(page, 'Use the template').click()
  const mark = tab(page, 'InterpretHealth').getByRole('img')
  await expect(mark).toHaveAccessibleName('waiting for an input')
  await button(page, 'Make up a sample').click()
  await expect(result(page)).toContainText('healthy: true')

  await tab(page, 'Tests').click()
  const add = button(page, 'Add')
  for (const left of [2, 1]) {
    await expect(add).toHaveCount(left)
    await add.first().click()
  }
  await expect(panel(page, 'Tests')).toContainText(/2 passed, 0 failed.*(\d) of \1 lines covered/)
  await expect(mark).toHaveAccessibleName('passing')

  await page.route(/assets\/review-/, (route) => route.abort())
  await page.reload()
  await expect(result(page)).toContainText('healthy: true')
  await expect(mark).toHaveAccessibleName('passing, but not fully checked')
  await expect(problems(page)).toContainText('Retry')
  await expect(problems(page)).not.toContainText('No problems found')
})
