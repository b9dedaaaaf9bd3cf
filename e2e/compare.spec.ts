import { expect, test } from 'playwright/test'
import { button, expectAccessible, open, panel, setScript, tab } from './support/rulepad.ts'

const health = (test: string) =>
  `function InterpretHealth(obj)\n  local ready = obj.status and obj.status.ready or 0\n  return ${test}\nend\n`

test('an edit is compared with an earlier version, and a difference becomes a test case', async ({
  page,
}) => {
  await open(page, '#example=widget')
  await tab(page, 'Compare').click()
  const compare = panel(page, 'Compare')
  const verdict = compare.getByRole('region', { name: 'InterpretHealth compared' })
  await expect(compare).toContainText('no script has changed')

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
