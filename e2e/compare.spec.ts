import { expect, test } from 'playwright/test'
import { button, expectAccessible, open, panel, setScript, tab } from './support/rulepad.ts'

const health = (test: string) =>
  `function InterpretHealth(obj)\n  local ready = obj.status and obj.status.ready or 0\n  return ${test}\nend\n`

test('the table follows the script, and its rows open in the debugger and become test cases', async ({
  page,
}) => {
  await open(page, '#example=widget')
  await tab(page, 'Behaviour').click()
  await setScript(page, 'InterpretHealth', health('ready >= 2'))
  const table = panel(page, 'Behaviour').getByRole('region', { name: 'What InterpretHealth does' })
  const row = table.getByRole('row', { name: /status.ready is less than 2/ })
  await expect(row).toContainText('unhealthy')
  await expectAccessible(page)

  await row.getByRole('button').click()
  await expect(panel(page, 'Debug')).toContainText('the example for status.ready is less than 2')

  await tab(page, 'Behaviour').click()
  await table.getByRole('button', { name: 'Keep as test cases' }).click()
  const kept = page.getByRole('listitem', { name: 'unhealthy when status.ready is less than 2' })
  await expect(kept.getByRole('img', { name: 'passed' })).toBeVisible()
})

test('an edit is compared with an earlier version, and a difference becomes a test case', async ({
  page,
}) => {
  await open(page, '#example=widget')
  await tab(page, 'Behaviour').click()
  const behaviour = panel(page, 'Behaviour')
  const verdict = behaviour.getByRole('region', { name: 'InterpretHealth compared' })
  await expect(behaviour).toContainText('no script has changed')

  await setScript(page, 'InterpretHealth', health('ready >= 2'))
  await expect(verdict).toContainText('differs')
  await button(page, 'Pin this version').click()
  await expect(verdict).toBeHidden()

  await setScript(page, 'InterpretHealth', health('not (ready < 2)'))
  await expect(verdict).toContainText(
    /no difference on \d+ inputs, which ran 3 of 3 old and 3 of 3 new lines/,
  )

  await setScript(page, 'InterpretHealth', health('ready > 2'))
  await expect(verdict).toContainText('ready: 2')
  await expect(verdict.getByRole('deletion')).toContainText('healthy: true')
  await expectAccessible(page)

  await button(page, 'Keep the old answer as a test case').click()
  const kept = page.getByRole('listitem', { name: 'the old answer' })
  await expect(kept.getByRole('img', { name: 'failed' })).toBeVisible()
  await setScript(page, 'InterpretHealth', health('ready >= 2'))
  await expect(kept.getByRole('img', { name: 'passed' })).toBeVisible()
})

test('an embed shows the table, without the actions that it has no tabs for', async ({ page }) => {
  await page.setViewportSize({ width: 390, height: 700 })
  await open(page, '?embed#example=widget')
  await tab(page, 'Behaviour').click()
  await expect(panel(page, 'Behaviour').getByRole('row').last()).toContainText('healthy')
  await expect(panel(page, 'Behaviour').getByRole('button')).toHaveCount(0)
})
