import { expect, test } from 'playwright/test'
import { customization, health } from './support/documents.ts'
import { button, dropFiles, open, panel, setText, tab } from './support/rulepad.ts'

const forWidget = (name: string, scripts: Record<string, string>) =>
  customization(scripts, { name, kind: 'Widget' })
const retention = 'function Retain(desired) return desired end'

test.beforeEach(async ({ page }) => {
  await open(page)
  await tab(page, 'Conflicts').click()
})

test("the webhook's answer, every conflict with both scripts, and who serves each operation", async ({
  page,
}) => {
  const installed = [
    forWidget('alpha', { healthInterpretation: health('return "from alpha"'), retention }),
    forWidget('zeta', { replicaResource: 'function GetReplicas() return 1 end', retention }),
  ]
  const report = panel(page, 'Conflicts')
  await expect(report).toContainText('Not checked')
  await setText(page, 'input/installed', installed.join('---\n'))
  await expect(report).toContainText(
    'conflicting with InterpreterOperation(InterpretHealth) of existing ResourceInterpreterCustomization(alpha)',
  )
  const conflicts = report.getByRole('list', { name: 'Conflicts' }).getByRole('listitem')
  await expect(conflicts).toHaveCount(3)
  await expect(conflicts.filter({ hasText: 'from alpha' })).toContainText('status.readyReplicas')
  await expect(conflicts.filter({ hasText: 'Retain of' })).toContainText(/alpha runs.*zeta is shadowed/s)
  await expect(report.getByRole('row', { name: /^InterpretHealth/ })).toContainText('alpha')
  await expect(report.getByRole('row', { name: /^InterpretReplica/ })).toContainText('widget (yours)')

  await button(page, 'Export').click()
  await expect(page.getByRole('dialog')).toContainText('The webhook would refuse this')
  await page.keyboard.press('Escape')

  // A fresh List has no rivals left. An update under the same name and dependencies never conflict.
  const items = [
    forWidget('widget', { healthInterpretation: health('return true') }),
    forWidget('extra', { dependencyInterpretation: 'function GetDependencies() return {} end' }),
  ].map((item) => `- ${item.trimEnd().replaceAll('\n', '\n  ')}\n`)
  await dropFiles(page.getByRole('region', { name: 'Installed customizations' }), {
    'installed.yaml': `apiVersion: v1\nkind: List\nitems:\n${items.join('')}`,
  })
  await expect(report).toContainText(
    /would admit this customization, as an update.*compared with 2 installed/,
  )
  await expect(report.getByRole('row', { name: /^InterpretDependency/ })).toContainText(
    'extra, widget (yours)',
  )
})

test('the verdict is green only for a text that was all used, and a draft with a name', async ({ page }) => {
  const rival = forWidget('alpha', { healthInterpretation: health('return true') })
  const other = forWidget('zeta', { retention })
  const report = panel(page, 'Conflicts')
  const green = report.locator('.callout.ok')
  await setText(page, 'input/installed', other)
  await expect(green).toBeVisible()

  await setText(page, 'input/installed', rival + other)
  await expect(report).toContainText(/Not checked.*line \d+.*second document/s)
  await button(page, 'Separate the documents').click()
  await expect(report).toContainText('would refuse')
  await setText(page, 'input/installed', `${other}---\napiVersion: v1\nkind: Pod\n`)
  await expect(report).toContainText(/would admit.*Pod .* was not used/s)
  await expect(green).toHaveCount(0)

  await setText(page, 'input/installed', other)
  await page.getByRole('textbox', { name: 'Name', exact: true }).fill('')
  await expect(report).toContainText('The API server would refuse')
})

test('Import offers to separate pasted documents that are run together', async ({ page }) => {
  await button(page, 'Import').click()
  const dialog = page.getByRole('dialog')
  const sample = 'apiVersion: example.io/v1\nkind: Widget\nmetadata: {name: pasted}\n'
  await dialog.getByRole('textbox').fill(forWidget('alpha', { retention }) + sample)
  await dialog.getByRole('button', { name: 'Import', exact: true }).click()
  await dialog.getByRole('button', { name: 'Separate the documents' }).click()
  await expect(page.getByText('Imported the customization and the sample object.')).toBeVisible()
})
