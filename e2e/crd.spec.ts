import { readFileSync } from 'node:fs'
import { expect, type Page, test } from 'playwright/test'
import {
  button,
  editor,
  expectAccessible,
  open,
  problems,
  result,
  setText,
  shareLink,
  tab,
} from './support/rulepad.ts'

const example = (path: string) =>
  readFileSync(new URL(`../src/examples/crd/${path}`, import.meta.url), 'utf8')
const ruleRow = (page: Page, rule: string) => page.getByRole('row').filter({ hasText: rule })
const currentLine = (page: Page, path: string) => editor(page, path).locator('.active-line-number')

test('an author sees the stored object, breaks a rule and follows the error to it', async ({ page }) => {
  await open(page, '#example=cluster-queue')
  await expect(result(page).locator('del')).toHaveText(/priority: high/)
  await expect(result(page).locator('ins').first()).toHaveText(/preemption:/)
  await expectAccessible(page)

  await setText(page, 'crd/object', example('cluster-queue/object.yaml').replace(/ {2}cohort:.*\n/, ''))

  await expect(result(page)).toContainText('Invalid value: "object": a borrowing limit needs a cohort')
  await expect(editor(page, 'crd/object').locator('.squiggly-error')).toHaveCount(1)
  await expect(ruleRow(page, 'has(self.cohort)')).toContainText('Failed')
  await button(result(page), 'Raised by the rule at CRD line 22').click()
  await expect(currentLine(page, 'crd/crd')).toHaveText('22')

  const object = example('cluster-queue/object.yaml')
  await setText(page, 'crd/object', `${object}---\n${object.replace('on-demand', 'On_Demand')}`)
  await expect(result(page)).toContainText('1 of 2 objects is refused')
})

test('a rule that costs too much is fixed from the table', async ({ page }) => {
  await page.emulateMedia({ colorScheme: 'dark' })
  await open(page, '#example=costly-rule')
  await expect(result(page)).toContainText('The CRD is refused')
  await expect(ruleRow(page, 'exists_one')).toContainText('spec.routes[*].host has no maxLength')
  await expectAccessible(page)

  await button(ruleRow(page, 'exists_one'), 'Set maxLength: 2482 on spec.routes[*].host').click()

  await expect(result(page)).toContainText('The object is accepted')
  await expect(ruleRow(page, 'exists_one')).toContainText('Passed')
})

test('an update travels in a link, and becomes a create without its old object', async ({
  page,
  browser,
}) => {
  await open(page, '#example=immutable-field')
  await setText(page, 'crd/object', example('immutable-field/old.yaml').replace('100', '50'))
  await expect(result(page)).toContainText('a volume can only grow')

  const reader = await browser.newPage()
  await open(reader, await shareLink(page))
  await expect(result(reader)).toContainText('a volume can only grow')
  await button(reader, 'Clear').click()

  await expect(result(reader)).toContainText('The object is accepted')
  await expect(ruleRow(reader, 'self >= oldSelf')).toContainText('runs only on updates')
  await reader.close()
})

test('an unguarded field comes with an object that shows it, and both readings', async ({ page }) => {
  await open(page, '#example=immutable-field')
  await setText(
    page,
    'crd/crd',
    example('immutable-field/crd.yaml').replace('has(self.class)', 'size(self.class) > 0'),
  )

  expect(await page.evaluate(() => document.documentElement.scrollWidth - innerWidth)).toBe(0)
  await tab(page, 'Problems').click()
  await button(problems(page), 'Details').first().click()
  await problems(page)
    .getByRole('button', { name: /^Try that/ })
    .first()
    .click()
  await expect(result(page)).toContainText('no such key: class evaluating rule')
  await result(page).getByRole('button', { name: 'Require it' }).click()
  await expect(result(page)).not.toContainText('no such key')

  await page.getByRole('combobox', { name: 'Request' }).selectOption('Status update')
  await expect(result(page)).toContainText('no status subresource')
})

test('a compile error is listed on its line, and an empty pane says what to paste', async ({ page }) => {
  await open(page, '#example=immutable-field')
  await setText(
    page,
    'crd/crd',
    example('immutable-field/crd.yaml').replace('has(self.class)', 'has(self.clas)'),
  )
  await tab(page, 'Problems').click()
  await expect(problems(page)).toContainText(/CRD, line 23.*undefined field 'clas'/)

  await setText(page, 'crd/crd', '')

  await expect(page.getByRole('region', { name: 'CRD' })).toContainText('kubectl get crd NAME -o yaml')
  await expect(result(page)).toContainText('No CRD yet')
})

test('in a narrow embed the panes are tabs that lead to one another', async ({ page }) => {
  await page.setViewportSize({ width: 390, height: 844 })
  await open(page, '?embed#example=immutable-field')

  await button(page, 'The update is refused: 1 error').click()
  await button(result(page), 'Object, line 7').click()
  await expect(currentLine(page, 'crd/object')).toHaveText('7')

  await tab(page, 'Rules').click()
  await expect(ruleRow(page, 'self == oldSelf')).toContainText('Failed')
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(390)
  await expectAccessible(page)
})
