import { expect, type Page, test } from 'playwright/test'
import { object } from './support/documents.ts'
import {
  button,
  editor,
  exportedYaml,
  open,
  paste,
  problems,
  result,
  setText,
  tab,
} from './support/rulepad.ts'

const deployment = 'apiVersion: apps/v1\nkind: Deployment\nmetadata: { name: web }\nspec: { replicas: 3 }\n'

test('a blank workspace asks for an object, and one pasted object is enough', async ({ page }) => {
  await open(page)
  await expect(page.getByRole('banner')).toContainText('resource interpreter scripts')
  await button(page, 'New').click()
  await expect(result(page)).toContainText('Which kind of resource')
  await expect(problems(page)).toHaveText('There is no script to check yet.')
  await expect(page.getByRole('tablist', { name: 'Operations' })).not.toContainText('default')

  await setText(page, 'input/observed', deployment)
  await expect(page.getByLabel('Target kind')).toHaveValue('Deployment')
  for (const [operation, answer] of Object.entries({
    Retain: 'retained',
    InterpretReplica: 'replica: 3',
    InterpretStatus: 'status',
    AggregateStatus: 'aggregatedStatus',
    InterpretHealth: 'healthy: false',
    InterpretDependency: 'dependencies',
    ReviseReplica: 'revised',
  })) {
    await tab(page, operation).click()
    await expect(result(page)).toContainText(new RegExp(`built-in rule.*${answer}`))
  }
  const count = page.getByLabel('Replica count')
  await expect(count).toHaveValue('3')
  await count.fill('-2')
  await expect(count).toHaveValue('0')

  await button(page, 'Use the template').click()
  await expect(result(page).locator('ins')).toContainText('replicas: 0')
  await setText(page, 'input/desired', object('spec: { replicas: 8 }'))
  await expect(result(page)).toContainText(/Gadget.*Deployment/)
  expect(await exportedYaml(page)).toMatch(/name: deployment.*kind: Deployment/s)
})

test('the target follows an object that is typed key by key', async ({ page }) => {
  await open(page)
  await button(page, 'New').click()
  await button(page, 'Paste an object').click()
  await page.keyboard.type('apiVersion: batch/v1\nkind: Cron')
  await expect(page.getByLabel('Target kind')).toHaveValue('Cron')
  await page.keyboard.type('Job')
  await expect(page.getByLabel('Target kind')).toHaveValue('CronJob')
  await expect(page.getByLabel('Name', { exact: true })).toHaveValue('cronjob')
})

test('a document that is pasted after Enter, or at the end of a line, starts at the margin', async ({
  page,
}) => {
  await open(page)
  await setText(page, 'input/observed', 'a:\n  b: 1')
  const pane = editor(page, 'input/observed')
  await page.keyboard.press('Enter')
  await paste(pane, '---\nc:\n  d: 2')
  await paste(pane, 'apiVersion: v1\nkind: Pod\nspec:\n  e: 3')
  await page.keyboard.press('Enter')
  await paste(pane, 'f: 4\n  g: 5')
  await page.keyboard.press('ControlOrMeta+a')
  await page.keyboard.press('ControlOrMeta+c')
  expect(await page.evaluate(() => navigator.clipboard.readText())).toBe(
    'a:\n  b: 1\n---\nc:\n  d: 2\napiVersion: v1\nkind: Pod\nspec:\n  e: 3\n  f: 4\n  g: 5',
  )
})

/** Presses F1 in the script. The palette's code arrives once the returned function is called. */
async function openSlowPalette(page: Page) {
  let release = () => {}
  const released = new Promise<void>((resolve) => (release = resolve))
  await page.route(/palette-.*\.js/, (route) => released.then(() => route.continue()))
  await editor(page, 'script/InterpretHealth').click()
  await page.keyboard.press('F1')
  return release
}

test('a whole command that is typed before the palette has loaded is run', async ({ page }) => {
  await open(page)
  const release = await openSlowPalette(page)
  await page.keyboard.type('name\n')
  release()
  await expect(page.getByLabel('Name', { exact: true })).toBeFocused()
})

test('keys typed before the palette has loaded go to it, and it reaches every part', async ({ page }) => {
  await open(page)
  const before = await exportedYaml(page)
  const release = await openSlowPalette(page)
  await page.keyboard.type('status it')
  release()
  await expect(page.getByRole('combobox', { name: 'Command' })).toBeFocused()
  await page.keyboard.type('ems\n')
  await expect(editor(page, 'input/status').getByRole('textbox').first()).toBeFocused()

  async function run(query: string) {
    await page.keyboard.press('F1')
    await page.keyboard.type(`${query}\n`)
  }
  for (const [query, target] of [
    ['name', page.getByLabel('Name', { exact: true })],
    ['replica count', page.getByLabel('Replica count')],
    ['problems', problems(page)],
  ] as const) {
    await run(query)
    await expect(target).toBeFocused()
  }
  await run('docs')
  await expect(page.getByText('When it is called')).toBeVisible()
  await run('debug')
  await expect(tab(page, 'Debug')).toBeVisible()
  expect(await exportedYaml(page)).toBe(before)
})
