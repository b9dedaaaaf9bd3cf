import { expect, test } from 'playwright/test'
import { button, expectAccessible, open, result } from './support/rulepad.ts'

const queue = (name: string, phase: string) => `apiVersion: example.io/v1
kind: JobQueue
metadata: { name: ${name}, namespace: ci }
spec: { replicas: 7 }
status: { phase: ${phase}, readyReplicas: 7 }
`

test('a changed decision changes the script and its result', async ({ page }) => {
  const decision = (name: string) => page.getByRole('combobox', { name, exact: true })
  const [script, answer] = ['Script', 'Its answer'].map((name) =>
    page.getByRole('dialog').getByRole('region', { name, exact: true }),
  )
  await open(page)
  await button(page, 'Start from my resource').click()
  await page
    .getByRole('textbox', { name: 'An object' })
    .fill(`${queue('a', 'Serving')}---\n${queue('b', 'Failed')}`)
  await expect(answer).toContainText('healthy: false')
  await expectAccessible(page)

  await decision('Objects: object 1, a').selectOption('is healthy')
  await expect(script).toContainText('"Serving"')
  await expect(answer).toContainText('healthy: true')
  await expect(decision('Objects: object 2, b')).toHaveValue('is not healthy')

  await decision('Status: status.readyReplicas').focus()
  await expect(answer).toContainText('readyReplicas: 7')
  await decision('Status: status.readyReplicas').selectOption('is left out')
  await expect(script).not.toContainText('readyReplicas')
  await expect(answer).toHaveText(/^status:\s+phase: Serving\s*$/)

  await button(page, 'Create customization').click()
  await expect(result(page)).toContainText('healthy: true')
  await expect(page.locator('.monaco-editor').first()).toContainText('"Serving"')
})
