import { expect, test } from 'playwright/test'
import {
  button,
  expectAccessible,
  open,
  problems,
  result,
  setScript,
  setText,
  tab,
} from './support/rulepad.ts'

const naive = `function Retain(desired, observed)
  if (desired.metadata.annotations or {})["example.io/hpa"] ~= nil then
    desired.spec.replicas = observed.spec.replicas
  end
  return desired
end
`

const plainDeployment = `apiVersion: apps/v1
kind: Deployment
metadata: { name: web, namespace: shop, generation: 4 }
spec: { replicas: 3 }
status: { observedGeneration: 4, replicas: 3, updatedReplicas: 3, availableReplicas: 2 }
`

test("overriding a Deployment's Retain without losing Karmada's rule", async ({ page }) => {
  const warning = problems(page).getByRole('listitem').filter({ hasText: "replaces Karmada's built-in rule" })
  await open(page, '#example=deployment-hpa')
  await expect(tab(page, 'InterpretHealth')).toHaveAccessibleDescription('built-in')
  await result(page).getByText('Compare the answers').click()
  await expect(result(page).locator('details ins')).toContainText('replicas: 7')
  await expectAccessible(page)
  await expect(warning).toHaveCount(0)

  await setScript(page, 'Retain', naive)
  await expect(warning).toContainText('loses spec.replicas')

  await setScript(page, 'Retain', '')
  await expect(result(page)).toContainText("Answered by Karmada's built-in rule")
  await button(page, 'Start from the built-in rule').click()
  await result(page).getByText('Compare the answers').click()
  await expect(result(page)).toContainText('Both answer alike')
  await expect(warning).toHaveCount(0)

  await tab(page, 'InterpretStatus').click()
  await setText(page, 'input/observed', plainDeployment)
  await expect(result(page)).toContainText('strconv.ParseInt')
  await button(page, 'Add the annotation').click()
  await expect(result(page)).toContainText('resourceTemplateGeneration: 4')
  await page.getByLabel('Karmada version').selectOption('1.10')
  await expect(result(page)).not.toContainText('resourceTemplateGeneration')
})

test('the rules load only for a built-in kind, and a bundled kind waits for its file', async ({ page }) => {
  const fetched: string[] = []
  page.context().on('response', async (response) => {
    if ((await response.text().catch(() => '')).includes('derived-')) fetched.push(response.url())
  })
  await open(page)
  await tab(page, 'InterpretStatus').click()
  await expect(result(page)).toContainText("Answered by Karmada's default")

  const target = { apiVersion: 'kyverno.io/v1', kind: 'Policy' }
  await setText(page, 'input/observed', JSON.stringify({ ...target, metadata: { name: 'p' } }))
  await expect(result(page)).toContainText('Not checked')
  await button(page, 'Import the bundled file').click()
  await expect(page.getByRole('dialog').getByRole('link')).toHaveAttribute('href', /kyverno.io\/v1\/Policy/)
  const luaScript = 'function ReflectStatus() return { from = "the file" } end'
  const bundled = {
    apiVersion: 'config.karmada.io/v1alpha1',
    kind: 'ResourceInterpreterCustomization',
    metadata: { name: 'theirs' },
    spec: { target, customizations: { statusReflection: { luaScript } } },
  }
  await setText(page, 'input/bundled', JSON.stringify(bundled))
  await button(page, 'Done').click()
  await expect(result(page)).toContainText('from: the file')
  expect(fetched).toEqual([])

  await setText(page, 'input/observed', plainDeployment)
  await expect(result(page)).toContainText("Answered by Karmada's built-in rule")
  await expect.poll(() => fetched).not.toEqual([])
})
