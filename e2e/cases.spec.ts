import { spawnSync } from 'node:child_process'
import { mkdirSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { unzipSync } from 'fflate'
import { expect, type Page, test } from 'playwright/test'
import {
  button,
  downloaded,
  editor,
  expectAccessible,
  exportedYaml,
  importFiles,
  notices,
  open,
  result,
  setScript,
  shareLink,
  tab,
} from './support/rulepad.ts'

const script = (verdict: string) => `function InterpretHealth(obj)
  if obj.status == nil then
    return false
  end
  return ${verdict}
end
`
const sound = script('obj.status.ready == true')

const customization = `apiVersion: config.karmada.io/v1alpha1
kind: ResourceInterpreterCustomization
metadata:
  name: gadget
spec:
  target: {apiVersion: example.io/v1, kind: Gadget}
  customizations:
    healthInterpretation:
      luaScript: ${JSON.stringify(sound)}
`
const gadget = '{apiVersion: example.io/v1, kind: Gadget, metadata: {name: lamp}, status: {ready: true}}'
const caseFile = `name: ready
operation: InterpretHealth
observedObj: ${gadget}
output: {healthy: true}
---
name: <b>just created</b>
operation: InterpretHealth
observedObj: {apiVersion: example.io/v1, kind: Gadget, metadata: {name: newborn}}
output: {healthy: true}
`

const tests = (page: Page) => page.getByRole('tabpanel', { name: /^Tests/ })
const showTests = (page: Page) => page.getByRole('tab', { name: /^Tests/ }).click()
const row = (page: Page, name: string) => tests(page).getByRole('listitem', { name, exact: true })

function writeFiles(folder: string, files: Record<string, string | Uint8Array>) {
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true })
    writeFileSync(join(folder, path), content)
  }
  return folder
}

function rulepad(...args: string[]) {
  const command = join(import.meta.dirname, '../dist/lib/cli.js')
  return spawnSync(process.execPath, [command, ...args], { encoding: 'utf8' })
}

async function exportFile(page: Page, name: string) {
  await button(page, 'Export').click()
  const { content } = await downloaded(page, name)
  await page.keyboard.press('Escape')
  return content
}

async function testExportedZip(page: Page, name: string) {
  const files = unzipSync(await exportFile(page, 'Zip with tests'))
  expect(Object.keys(files)).toContain('example.io/v1/Gadget/testdata/interprethealth-test.yaml')
  return rulepad('test', writeFiles(test.info().outputPath(name), files))
}

async function openWith(page: Page, files: Record<string, string>) {
  await open(page)
  await importFiles(page, files)
  await expect(page.getByRole('dialog')).toBeHidden()
}

test('a saved case catches a broken script, in the playground and in `rulepad test`', async ({ page }) => {
  await openWith(page, { 'customizations.yaml': customization, 'gadget.yaml': gadget })
  await button(result(page), 'Save as test case').dblclick()
  await expect(tests(page)).toContainText('1 passed, 0 failed')
  await button(tests(page), 'Save as test case').dblclick()

  await setScript(page, 'InterpretHealth', script('obj.status.ready == false'))
  await expect(row(page, 'lamp').locator('del')).toHaveText('-healthy: true')
  await expect(row(page, 'lamp').locator('ins')).toHaveText('+healthy: false')
  await expectAccessible(page)
  expect(await testExportedZip(page, 'broken')).toMatchObject({
    status: 1,
    stdout: expect.stringMatching(/FAIL InterpretHealth: lamp\n.*0 passed, 1 failed\n$/s),
  })

  await setScript(page, 'InterpretHealth', sound)
  await expect(tests(page)).toContainText('1 passed, 0 failed')
  expect(await testExportedZip(page, 'mended')).toMatchObject({ status: 0, stdout: '1 passed, 0 failed\n' })
})

test('imported cases can be opened, accepted, edited, renamed and deleted', async ({ page }) => {
  await openWith(page, { 'customizations.yaml': customization, 'health-test.yaml': caseFile })
  await showTests(page)
  const failing = row(page, '<b>just created</b>')
  await expect(tests(page)).toContainText('1 passed, 1 failed')
  await expect(tests(page)).toContainText('4 of 4 lines covered')

  await button(failing, 'Open inputs').click()
  await expect(editor(page, 'input/observed')).toContainText('newborn')
  await showTests(page)

  await button(failing, 'Accept').click()
  await expect(tests(page)).toContainText('2 passed, 0 failed')
  await button(notices(page), 'Undo').click()
  await expect(tests(page)).toContainText('1 passed, 1 failed')

  await button(failing, 'Edit expected value').click()
  await failing.getByLabel('Expected value.').fill('healthy: false')
  await expect(tests(page)).toContainText('2 passed, 0 failed')

  await button(row(page, 'ready'), 'Delete case').dblclick()
  await expect(tests(page)).toContainText('1 passed, 0 failed')
  await expect(failing.getByLabel('Expected value.')).toHaveValue('healthy: false')
  await button(notices(page), 'Undo').click()
  await expect(row(page, 'ready').getByLabel('Expected value.')).toHaveCount(0)

  await failing.getByRole('textbox', { name: 'Case name' }).fill('no status')
  await button(row(page, 'no status'), 'Delete case').click()
  await expect(tests(page)).toContainText('3 of 4 lines covered')
  await expect(tests(page)).toContainText(/No case runs line\s*3/)
  await button(notices(page), 'Undo').click()
  await expect(row(page, 'no status').getByRole('img', { name: 'passed' })).toBeVisible()
})

test('a whole folder is imported, and its cases travel in a link', async ({ page, browser }) => {
  const folder = writeFiles(test.info().outputPath('example.io'), {
    'v1/Gadget/customizations.yaml': customization,
    'v1/Gadget/testdata/interprethealth-test.yaml': caseFile,
  })
  await open(page)
  await button(page, 'Import').click()
  const [chooser] = await Promise.all([
    page.waitForEvent('filechooser'),
    button(page, 'Choose a folder').click(),
  ])
  await chooser.setFiles(folder)
  await expect(page.getByRole('dialog')).toBeHidden()

  const visitor = await browser.newPage()
  await open(visitor, await shareLink(page))
  await showTests(visitor)

  await expect(tests(visitor)).toContainText('1 passed, 1 failed')
  await expect(row(visitor, 'ready')).toBeVisible()
  await visitor.close()
})

test('a link printed by `rulepad link` opens on its result', async ({ page, baseURL }) => {
  const folder = writeFiles(test.info().outputPath(), { 'rules.yaml': customization, 'gadget.yaml': gadget })
  const files = ['-f', join(folder, 'rules.yaml'), '--desired-file', join(folder, 'gadget.yaml')]

  await open(page, rulepad('link', ...files, '--base', String(baseURL)).stdout.trim())

  await expect(editor(page, 'input/observed')).toContainText('lamp')
  await expect(result(page)).toContainText('true')
})

test('the Lua file of `karmadactl interpret --edit` goes in and out with its comments', async ({ page }) => {
  const file = `-- Owned by the lighting team.
---@name: gadget
---@apiVersion: example.io/v1
---@kind: Gadget
---@rule: Retain
---@rule: InterpretReplica
---@rule: InterpretComponent
---@rule: ReviseReplica
---@rule: InterpretStatus
---@rule: AggregateStatus
---@rule: InterpretHealth
-- A new Gadget has no status.
${sound}---@rule: InterpretDependency
`
  await openWith(page, { 'gadget.lua': file })
  await tab(page, 'InterpretHealth').click()

  await expect(editor(page, 'script/InterpretHealth')).toContainText('A new Gadget has no status.')
  expect(await exportedYaml(page)).toMatch(
    /^# Owned by the lighting team.\n.*-- A new Gadget has no status./s,
  )
  expect((await exportFile(page, 'Lua file')).toString()).toBe(file)
})
