import { execFileSync, spawn } from 'node:child_process'
import { once } from 'node:events'
import { cpSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'playwright/test'
import { customization, health } from './support/documents.ts'
import { button, editor, expectAccessible, notices, open, tab } from './support/rulepad.ts'

const rules = `# Ours.\n${customization({ healthInterpretation: health('return 1 == 1') })}`
  .replace('|', '> # folded')
  .replaceAll('\n', '\r\n')

/** Types at the end of the script's second line. */
async function append(page, text: string) {
  await editor(page, 'script/InterpretHealth').getByRole('textbox').first().press('ControlOrMeta+Home')
  for (const key of ['ArrowDown', 'End']) await page.keyboard.press(key)
  await page.keyboard.type(text)
}

test('a served folder is edited in place, and a change on disk is never overwritten unasked', async ({
  page,
}, info) => {
  const folder = info.outputPath('rules')
  cpSync('src/examples/karmada/widget', join(folder, 'widget'), { recursive: true })
  const file = join(folder, 'gadget.yaml')
  writeFileSync(file, rules)
  const git = (command: string) => execFileSync('git', command.split(' '), { cwd: folder, encoding: 'utf8' })
  for (const command of ['init -q', 'config core.autocrlf false', 'add .']) git(command)
  const server = spawn(process.execPath, ['dist/lib/cli.js', 'serve', folder, '--port', '0'])
  try {
    await open(page, /http:\S+/.exec((await once(server.stdout, 'data')).join())[0])
    const widget = page.getByRole('dialog').getByRole('button', { name: /^Widget/ })
    await expect(widget).toContainText(/(\d+) of \1 tests passed/)
    expect(page.url()).not.toContain('folder=')
    await expectAccessible(page)

    await widget.dblclick()
    await button(page, 'Save').click()
    await expect(notices(page)).toContainText('Nothing to save')
    expect(git('diff --numstat')).toBe('')

    await button(page, 'Folder rules').click()
    await page
      .getByRole('dialog')
      .getByRole('button', { name: /^Gadget/ })
      .click()
    await expect(tab(page, 'InterpretHealth')).toHaveAttribute('aria-selected', 'true')
    const script = editor(page, 'script/InterpretHealth')
    await expect(script).toContainText('1 == 1')
    await append(page, '0')
    await page.reload()
    await expect(button(page, 'Save changes')).toBeVisible()
    await page.keyboard.press('ControlOrMeta+s')
    await expect(notices(page)).toContainText('Saved 1 file')
    expect(git('diff --numstat')).toBe('1\t1\tgadget.yaml\n')
    expect(readFileSync(file, 'utf8')).toBe(rules.replace('== 1', '== 10'))

    writeFileSync(file, rules.replace('== 1', '== 2'))
    await expect(script).toContainText('1 == 2')
    await append(page, '3')
    writeFileSync(file, rules.replace('== 1', '== 4'))
    await button(page, 'Save changes').click()
    const overlap = page.getByRole('dialog', { name: 'InterpretHealth changed on both sides' })
    await expect(overlap.getByRole('region', { name: 'Your edit' })).toContainText('1 == 23')
    await expect(overlap.getByRole('region', { name: 'On disk' })).toContainText('1 == 4')
    await expectAccessible(page)
    expect(readFileSync(file, 'utf8')).toContain('1 == 4')
    await button(page, 'Keep mine').dblclick()
    await expect.poll(() => readFileSync(file, 'utf8')).toContain('1 == 23')
    await button(page, 'Saved').click()
    await page.getByRole('button', { name: /gadget.yaml on disk/ }).click()
    await expect(script).toContainText('1 == 4')
  } finally {
    server.kill()
  }
})

test('the hosted site edits a folder that the browser grants, also after a reload', async ({ page }) => {
  await open(page)
  // The browser's private file system stands in for the picker, which a test cannot operate.
  await page.evaluate(async (rules) => {
    const root = await (await navigator.storage.getDirectory()).getDirectoryHandle('rules', { create: true })
    const file = await root.getFileHandle('gadget.yaml', { create: true })
    await new Blob([rules]).stream().pipeTo(await file.createWritable())
    Object.assign(window, { showDirectoryPicker: async () => root })
  }, rules)
  await button(page, 'Saved').click()
  await button(page, 'Edit a folder in place…').click()
  await expect(editor(page, 'script/InterpretHealth')).toContainText('1 == 1')
  await append(page, '0')
  await page.reload()
  await button(page, 'Save changes').click()

  // The browser refuses a read that overlaps the write.
  await expect(notices(page)).toContainText('Saved 1 file')
  const saved = await page.evaluate(async () => {
    const root = await (await navigator.storage.getDirectory()).getDirectoryHandle('rules')
    return (await (await root.getFileHandle('gadget.yaml')).getFile()).text()
  })
  expect(saved).toBe(rules.replace('== 1', '== 10'))
})
