import { expect, type Page, test } from 'playwright/test'
import { health } from './support/documents.ts'
import {
  button,
  editor,
  importFiles,
  open,
  panel,
  problems,
  result,
  setScript,
  tab,
} from './support/rulepad.ts'

const unguarded = `function InterpretHealth(obj)
  local phase = obj.status.phase
  if phase == "Broken" then
    return false
  end
  return phase == "Serving"
end
`

const observed = `apiVersion: example.io/v1
kind: Gadget
metadata: { name: gadget, namespace: shop }
status: { phase: Serving, ready: 2 }
`

const crd = `apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: { name: gadgets.example.io }
spec:
  group: example.io
  scope: Namespaced
  names: { kind: Gadget, plural: gadgets }
  versions:
  - name: v1
    served: true
    storage: true
    schema:
      openAPIV3Schema:
        type: object
        properties:
          spec: { type: object, properties: { replicas: { type: integer } } }
          status:
            type: object
            required: [ready]
            properties: { phase: { type: string }, ready: { type: integer } }
`

const customization = (field: string, script: string, style = '|') => `apiVersion: config.karmada.io/v1alpha1
kind: ResourceInterpreterCustomization
metadata: { name: gadget }
spec:
  target: { apiVersion: example.io/v1, kind: Gadget }
  customizations:
    ${field}:
      luaScript: ${style}
${script.replace(/^(?=.)/gm, '        ')}`

async function start(page: Page, operation: string, customizations: string) {
  await open(page)
  await importFiles(page, { 'customizations.yaml': customizations, 'observed.yaml': observed })
  await tab(page, operation).click()
}

const startWithHealth = (page: Page, script: string) =>
  start(page, 'InterpretHealth', customization('healthInterpretation', script))

const listed = (page: Page) => problems(page).getByRole('listitem')
const script = (page: Page) => editor(page, 'script/InterpretHealth')

test('a finding sits on its line beside the values, explains itself, and has a fix that can be undone', async ({
  page,
}) => {
  await startWithHealth(page, unguarded)

  await expect(listed(page)).toHaveText([/InterpretHealth, line 2.*obj\.status is nil/])
  await expect(listed(page)).not.toContainText('failover')
  await button(page, 'Details').click()
  await expect(listed(page)).toContainText('failover')
  await expect(result(page)).toContainText('true')
  await expect(script(page).locator('.squiggly-warning')).toHaveCount(1)

  const lineWith = (mark: string) => script(page).locator('.view-line', { has: page.locator(mark) })

  await expect(lineWith('.line-value').filter({ hasText: 'local' })).toHaveText(/phase\s=\s"Serving"/)
  await expect(lineWith('.line-not-run')).toHaveText([/return\sfalse/])

  // At the end of a line with a value, the cursor stands by the code.
  const noted = lineWith('.line-value').filter({ hasText: 'local' })
  await noted.click({ position: { x: 30, y: 10 } })
  await page.keyboard.press('End')
  await expect(async () => {
    const code = await noted.locator('span > span:not(.line-value)').last().boundingBox()
    const cursor = await script(page).locator('.cursor').boundingBox()
    expect(Math.abs(cursor.x - code.x - code.width)).toBeLessThan(3)
  }).toPass({ timeout: 15_000 })

  const [manual] = await Promise.all([
    page.waitForEvent('popup'),
    problems(page).getByRole('link', { name: 'status-missing' }).click(),
  ])
  await expect(manual.locator(':target')).toHaveText('status-missing')

  await manual.close()

  await button(page, 'Fix: Answer false while there is no status').click()

  await expect(script(page)).toContainText('if obj.status == nil then')
  await expect(problems(page)).toContainText('No problems found')
  await expect(result(page)).toContainText('true')

  await script(page).getByRole('textbox').first().press('ControlOrMeta+z')
  await expect(listed(page)).toHaveCount(1)
})

test('the provoking input opens beside the shared sample, fails as the finding said, and keeps its fix', async ({
  page,
}) => {
  await startWithHealth(page, unguarded)
  await button(page, 'Details').click()
  await button(page, 'Open this input').click()

  await expect(editor(page, 'input/observed')).not.toContainText('status')
  await expect(result(page)).toContainText("attempt to index a non-table object(nil) with key 'phase'")
  await expect(result(page)).toContainText('obj.status is nil')
  await expect(problems(page).locator('[aria-busy=true]')).toHaveCount(0)
  await button(problems(page), 'Fix: Answer false while there is no status').click()
  await expect(result(page)).toContainText('healthy: false')

  await button(page, 'Use the shared sample').click()
  await expect(result(page)).toContainText('healthy: true')
})

test('a wrong answer kept as a test case fails until the script is fixed', async ({ page }) => {
  await open(page, '#example=widget')
  await setScript(
    page,
    'InterpretHealth',
    health('return obj.status ~= nil and obj.status.readyReplicas == 3'),
  )
  const finding = listed(page).filter({ hasText: 'stale-generation' })
  await button(finding, 'Details').click()
  await button(finding, 'Keep as a test case').dblclick()

  const kept = panel(page, 'Tests')
    .getByRole('listitem')
    .filter({ hasText: 'without the finding stale-generation' })
  await expect(kept.getByRole('img')).toHaveAccessibleName('failed')
  await finding.getByRole('button', { name: /^Fix/ }).click()
  await expect(kept.getByRole('img')).toHaveAccessibleName('passed')
})

test('a comment silences one finding, also after Format, and a refused value is listed once', async ({
  page,
}) => {
  const long = 'obj.kind ~= "a name that is long enough" and obj.kind ~= "to push this past the line\'s end"'
  await startWithHealth(page, health(`return ${long} and obj.status.ready > 0`))
  await expect(listed(page)).toHaveCount(2)
  await button(listed(page).filter({ hasText: 'status-missing' }), 'Details').click()
  await button(page, 'Silence').click()
  await expect(script(page)).toContainText('-- rulepad:ignore status-missing')
  await button(page, 'Format').click()
  await expect(listed(page)).toHaveText([/line 5.*optional-field-missing/])

  await setScript(page, 'InterpretHealth', 'function InterpretHealth(obj)\n  return "yes"\nend\n')

  await expect(listed(page)).toHaveText([/line 2.*result type 3 is not bool.*bad-return/])
})

test('code that folding swallowed on import is found and restored', async ({ page }) => {
  const folded = 'local n = 1 -- the leader\nn = n + 2\n\nfunction GetReplicas(obj)\n  return n\nend\n'
  await start(page, 'InterpretReplica', customization('replicaResource', folded, '>'))
  await expect(result(page)).toContainText('replica: 1')
  await button(page, 'Fix: Restore the line breaks').click()

  await expect(result(page)).toContainText('replica: 3')
  await expect(problems(page)).toContainText('No problems found')
})

test('an operation that the chosen Karmada release lacks is flagged', async ({ page }) => {
  await start(
    page,
    'InterpretComponent',
    customization('componentResource', 'function GetComponents() return {} end\n'),
  )
  const version = page.getByRole('combobox', { name: 'Karmada version' })

  await version.selectOption('1.14')
  await expect(listed(page)).toHaveText([/InterpretComponent needs Karmada 1\.15, and you run 1\.14/])
  await version.selectOption('1.15')
  await expect(problems(page)).toContainText('No problems found')
})

test("the target's CRD says which fields are optional, and which do not exist", async ({ page }) => {
  await startWithHealth(
    page,
    'function InterpretHealth(obj)\n  local s = obj.status\n  return s ~= nil and s.ready > 0 and s.phse ~= "Broken"\nend\n',
  )
  await expect(listed(page)).toHaveText([/without status\.ready.*optional-field-missing/, /phse.*near-name/])

  await importFiles(page, { 'crd.yaml': crd })
  await expect(listed(page)).toHaveText([/reads status\.phse.*did you mean phase\?.*not-in-schema/])
  await problems(page)
    .getByRole('button', { name: /Change to phase/ })
    .click()
  await expect(problems(page)).toContainText('No problems found')

  await setScript(
    page,
    'ReviseReplica',
    'function ReviseReplica(obj, count)\n  obj.spec = obj.spec or {}\n  obj.spec.replica = count\n  return obj\nend\n',
  )
  await expect(listed(page)).toHaveText([/ReviseReplica, line 3.*spec\.replica/])
})
