import { readFileSync } from 'node:fs'
import AxeBuilder from '@axe-core/playwright'
import { expect, type FrameLocator, type Locator, type Page } from 'playwright/test'
import type { InputName } from '../../src/karmada/operations.ts'
import { inputTitles } from '../../src/workspace/input-titles.ts'

type Scope = Page | FrameLocator

export const tab = (scope: Scope, name: string) => scope.getByRole('tab', { name, exact: true })
export const button = (scope: Pick<Page, 'getByRole'>, name: string) =>
  scope.getByRole('button', { name, exact: true })
export const panel = (scope: Scope, name: string) => scope.getByRole('tabpanel', { name, exact: true })
export const result = (scope: Scope) => panel(scope, 'Result')
export const problems = (scope: Scope) => panel(scope, 'Problems')
export const notices = (scope: Scope) => scope.getByRole('region', { name: 'Notices', includeHidden: true })

/** `path` is the editor's, as in `script/Retain` or `input/observed`. */
export const editor = (scope: Scope, path: string) =>
  scope.locator(`[data-editor="${path}"] .monaco-editor[role=code]`)

/** Opens the site, at a fragment such as `#example=widget`, and waits for Monaco. */
export async function open(page: Page, address = '') {
  await page.goto(address.includes('://') ? address : `./${address}`)
  await page.locator('.monaco-editor').first().waitFor()
}

/** Pastes at an editor's cursor. */
export async function paste(editor: Locator, text: string) {
  await editor
    .getByRole('textbox')
    .first()
    .evaluate((element, text) => {
      const clipboardData = new DataTransfer()
      clipboardData.setData('text/plain', text)
      element.dispatchEvent(new ClipboardEvent('paste', { clipboardData, bubbles: true, cancelable: true }))
    }, text)
}

/** Replaces an editor's text by a paste, which Monaco does not indent or complete. */
export async function setText(scope: Scope, path: string, text: string) {
  const title = inputTitles[path.replace('input/', '') as InputName]
  if (title && (await tab(scope, title).isVisible())) await tab(scope, title).click()
  const input = editor(scope, path).getByRole('textbox').first()
  await input.press('ControlOrMeta+a')
  if (text === '') return input.press('Delete')
  await paste(editor(scope, path), text)
}

export async function setScript(scope: Scope, operation: string, script: string) {
  await tab(scope, operation).click()
  await setText(scope, `script/${operation}`, script)
}

/** Chooses files in the import dialog, given as name and text. */
export async function importFiles(page: Page, files: Record<string, string>) {
  await button(page, 'Import').click()
  const chosen = Object.entries(files).map(([name, text]) => ({
    name,
    mimeType: 'text/plain',
    buffer: Buffer.from(text),
  }))
  await page.locator('input[type=file]').setInputFiles(chosen)
}

/** Clicks a button and returns the name and content of the file that it downloads. */
export async function downloaded(page: Page, name: string) {
  const [download] = await Promise.all([page.waitForEvent('download'), button(page, name).click()])
  return { name: download.suggestedFilename(), content: readFileSync(await download.path()) }
}

export async function exportedYaml(page: Page) {
  await button(page, 'Export').click()
  const { content } = await downloaded(page, 'Download')
  await page.keyboard.press('Escape')
  return content.toString()
}

export async function shareLink(page: Page) {
  await button(page, 'Share').click()
  const field = page.getByRole('textbox', { name: 'Link' })
  await expect(field).toHaveValue(/#v\d/)
  const link = await field.inputValue()
  await page.keyboard.press('Escape')
  return link
}

export async function expectAccessible(page: Page) {
  await expect(page.locator('[aria-busy=true]')).toHaveCount(0)
  const { violations } = await new AxeBuilder({ page }).analyze()
  expect(violations.map(({ id, nodes }) => `${id}: ${nodes.map(({ html }) => html).join(' ')}`)).toEqual([])
}

export async function dropFiles(target: Locator, files: Record<string, string>) {
  await target.evaluate((element, files) => {
    const dataTransfer = new DataTransfer()
    for (const [name, text] of Object.entries(files)) dataTransfer.items.add(new File([text], name))
    element.dispatchEvent(new DragEvent('drop', { dataTransfer, bubbles: true, cancelable: true }))
  }, files)
}
