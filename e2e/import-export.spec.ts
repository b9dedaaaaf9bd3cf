import { expect, test } from 'playwright/test'
import { parse } from 'yaml'
import { customization, gadgetSize, health, object } from './support/documents.ts'
import {
  button,
  downloaded,
  dropFiles,
  editor,
  exportedYaml,
  importFiles,
  notices,
  open,
  panel,
  result,
  setScript,
  setText,
  tab,
} from './support/rulepad.ts'

test.beforeEach(({ page }) => open(page))

test('pasted documents go where they belong, and the import can be undone', async ({ page }) => {
  await setScript(page, 'InterpretHealth', health('return false -- mine'))
  const sum = customization({
    statusAggregation:
      'function AggregateStatus(obj, items)\n  obj.status = { total = obj.spec.size + #items }\n  return obj\nend',
  })
  await button(page, 'Import').click()
  await page
    .getByLabel('Text to import')
    .fill([object('spec: {size: 40}'), 'clusterName: a\n', sum, 'clusterName: b\n'].join('---\n'))
  await button(page.getByRole('dialog'), 'Import').click()
  await expect(result(page)).toContainText('total: 42')
  await expect(page.getByLabel('Target kind')).toHaveValue('Gadget')

  await button(notices(page), 'Undo').click()
  await expect(editor(page, 'script/InterpretHealth')).toContainText('mine')
  await expect(page.getByLabel('Target kind')).toHaveValue('Widget')
})

test('chosen files import at once, and an object alone changes only the samples', async ({ page }) => {
  await importFiles(page, {
    'rules.yaml': `\ufeff${gadgetSize.replaceAll('\n', '\r\n')}`,
    'a.yaml': object('spec: {size: 7}'),
  })
  await expect(result(page)).toContainText('replica: 7')
  await dropFiles(page.getByRole('main'), { 'b.json': JSON.stringify(parse(object('spec: {size: 8}'))) })
  await expect(result(page)).toContainText('replica: 8')
  await button(notices(page), 'Undo').click()
  await expect(result(page)).toContainText('replica: 7')
})

test('with several candidates there is a choice', async ({ page }) => {
  const objects = [object('spec: {size: 1}'), object('spec: {size: 2}', { name: 'two' })]
  await importFiles(page, {
    'all.yaml': [customization({ retention: '-- other' }, { name: 'other' }), gadgetSize, ...objects].join(
      '---\n',
    ),
  })
  await page.getByLabel('Choose the customization').selectOption({ index: 1 })
  await expect(page.getByLabel('Choose the customization')).toHaveValue('1')
  await page.getByLabel('Choose the desired object').selectOption({ index: 1 })
  await expect(page.getByLabel('Choose the desired object')).toHaveValue('1')
  await button(page, 'Done').click()
  await expect(result(page)).toContainText('replica: 2')
  await tab(page, 'Conflicts').click()
  await expect(page.getByRole('row', { name: /^Retain/ })).toContainText('other')
})

test('a broken paste names its place, imports nothing and keeps the text; a misspelt field gets its right name', async ({
  page,
}) => {
  const broken = `${gadgetSize}---\nkind: Gadget\nspec: {size: [1}\n`
  await button(page, 'Import').click()
  await page.getByLabel('Text to import').fill(broken)
  await button(page.getByRole('dialog'), 'Import').click()
  await expect(page.getByRole('alert')).toContainText(/Pasted text: line 17, column \d+/)
  await page.keyboard.press('Escape')
  await expect(page.getByLabel('Target kind')).toHaveValue('Widget')
  await button(page, 'Import').click()
  await expect(page.getByLabel('Text to import')).toHaveValue(broken)
  await page.keyboard.press('Escape')

  await importFiles(page, { 'rules.yaml': customization({ healthInterpreter: health('return true') }) })
  await expect(page.getByRole('dialog')).toContainText(/line 10.*healthInterpreter.*healthInterpretation/s)
})

test('export keeps comments, labels and annotations, and drops what the server set', async ({ page }) => {
  const metadata =
    '  labels: {team: shop} # who to ask\n  annotations: {note: kept}\n  uid: abc\n  resourceVersion: "7"\nspec:'
  await importFiles(page, { 'rules.yaml': `# Sizes for the shop\n${gadgetSize.replace('spec:', metadata)}` })
  await setScript(page, 'InterpretHealth', health('return true'))
  await page.getByLabel('Name', { exact: true }).fill('renamed')
  const yaml = await exportedYaml(page)
  expect(yaml).toMatch(/# Sizes for the shop.*# who to ask/s)
  expect(yaml.match(/luaScript: \|/g)).toHaveLength(2)
  expect(parse(yaml).metadata).toEqual({
    name: 'renamed',
    labels: { team: 'shop' },
    annotations: { note: 'kept' },
  })
  expect(parse(yaml).spec.customizations.healthInterpretation.luaScript).toBe(health('return true'))

  await button(page, 'Export').click()
  await button(page.getByRole('dialog'), 'Copy').click()
  expect(await page.evaluate(() => navigator.clipboard.readText())).toBe(yaml)
})

test('export says first what would be refused, what fails and what was not checked', async ({ page }) => {
  await page.getByLabel('Name', { exact: true }).fill('Not_Valid')
  await setScript(page, 'InterpretHealth', health('return 1 != 2'))
  await button(page, 'Export').click()
  await expect(page.getByRole('dialog')).toContainText('The API server would refuse this')
  await expect(page.getByRole('dialog')).toContainText(/The webhook would refuse this.*Lua script error/)
  await page.keyboard.press('Escape')

  await setScript(page, 'InterpretHealth', health('error("broken")'))
  await setScript(page, 'Retain', ' \n')
  await tab(page, 'Conflicts').click()
  await setText(page, 'input/installed', 'error: you must be logged in')
  await expect(panel(page, 'Conflicts')).toContainText('Not checked')
  await button(page, 'Export').click()
  await expect(page.getByRole('dialog')).toContainText(/InterpretHealth: .*broken/)
  await expect(page.getByRole('dialog')).toContainText('Installed customizations: ')
  await expect(page.getByRole('dialog')).not.toContainText('retention')
})

test('export names a failing case', async ({ page }) => {
  await setScript(page, 'InterpretHealth', health('return false'))
  await button(page, 'Export').click()
  await expect(page.getByRole('dialog')).toContainText(/The test case ".+" fails/)
})

test('the exported zip imports again, from the palette, and a Latin-1 file is refused', async ({ page }) => {
  await setScript(page, 'InterpretHealth', health('return false -- zipped'))
  await button(page, 'Export').click()
  const { name, content } = await downloaded(page, 'Zip with tests')
  await page.keyboard.press('Escape')
  for (const command of ['new blank', 'import']) {
    await page.keyboard.press('F1')
    await page.getByRole('combobox', { name: 'Command' }).fill(command)
    await page.keyboard.press('Enter')
    await expect(page.getByLabel('Target kind')).toHaveValue('')
  }
  const choose = (name: string, buffer: Buffer) =>
    page.locator('input[type=file]').setInputFiles({ name, buffer, mimeType: '' })
  await choose('a.yaml', Buffer.from(object('spec: {owner: José}'), 'latin1'))
  await expect(page.getByRole('alert')).toContainText('a.yaml: This file is not UTF-8')
  await choose(name, content)
  await expect(notices(page)).toContainText(/the customization and \d+ test cases/)
  await expect(editor(page, 'script/InterpretHealth')).toContainText('zipped')
})
