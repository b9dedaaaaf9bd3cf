import { expect, test } from 'playwright/test'
import { button, expectAccessible, open, result } from './support/rulepad.ts'

const queue = (phase: string, kind = 'JobQueue') => `apiVersion: example.io/v1
kind: ${kind}
metadata: { name: builds, namespace: ci }
spec: { replicas: 7 }
status: { phase: ${phase}, readyReplicas: 7 }
`

test('the dialog asks about what can do harm, and an answer changes the scripts', async ({ page }) => {
  const dialog = page.getByRole('dialog')
  const decision = (name: string) => dialog.getByRole('combobox', { name, exact: true })
  const [script, answer] = ['Script', 'Its answer'].map((name) =>
    dialog.getByRole('region', { name, exact: true }),
  )
  const paste = (text: string) => page.getByRole('textbox', { name: 'An object' }).fill(text)
  const create = button(page, 'Create customization')
  await open(page)
  await button(page, 'Start from my resource').click()
  await paste(queue('Humming', 'Other'))
  await decision('Replicas: Divide among clusters?').selectOption('spec.replicas')
  await button(page, 'No, it is healthy').click()
  await expect(create).toBeEnabled()

  // Neither the mark nor the division passes to other text.
  await paste(queue('Humming'))
  await expect(dialog.getByRole('heading', { name: /^JobQueue/ })).toBeVisible()
  await expect(decision('Replicas: Divide among clusters?')).toHaveValue('none')
  await expect(create).toBeDisabled()
  await expect(dialog.getByRole('combobox')).toHaveCount(4)
  await expectAccessible(page)

  await button(page, 'No, it is healthy').click()
  await decision('Objects: Your object builds').focus()
  await expect(script).toContainText('"Humming"')
  await expect(answer).toContainText('healthy: true')

  await dialog.locator('summary', { hasText: 'Status' }).click()
  await decision('Status: status.readyReplicas').selectOption('is left out')
  await expect(answer).toHaveText(/^status:\s+phase: Humming\s*$/)

  await create.click()
  await expect(result(page)).toContainText('healthy: true')
  await expect(page.locator('.monaco-editor').first()).toContainText('"Humming"')
})
