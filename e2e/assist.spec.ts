import { expect, type Locator, type Page, test } from 'playwright/test'
import { button, editor, exportedYaml, notices, open, setScript, setText } from './support/rulepad.ts'

const widget = `apiVersion: example.io/v1
kind: Widget
metadata:
  name: w
  labels:
    app.kubernetes.io/name: web
status:
  note: '<img src=x> **bold** [link](https://example.com)'
  conditions:
    - type: Ready
`

const script = (page: Page) => editor(page, 'script/InterpretHealth')
const suggestions = (page: Page) => page.locator('.suggest-widget .monaco-list-row')

/** Leaves the cursor at the end of `body`, in a function that is not closed yet. */
async function startScript(page: Page, body: string) {
  await open(page, '#example=widget')
  await setScript(page, 'InterpretHealth', '--')
  await setText(page, 'input/observed', widget)
  await setText(page, 'script/InterpretHealth', `function InterpretHealth(obj)\n  ${body}`)
}

test("completion follows a loop variable to the sample's fields, and brackets an odd key", async ({
  page,
}) => {
  await startScript(page, 'for _, c in ipairs(obj.status.conditions) do print(c')
  await page.keyboard.type('.')
  await expect(suggestions(page)).toHaveText([/type.*"Ready"/])
  await page.keyboard.press('Tab')
  await page.keyboard.insertText(', obj.metadata.labels')
  await page.keyboard.type('.app')
  await expect(suggestions(page)).toHaveText([/app\.kubernetes\.io\/name.*"web"/])
  await page.keyboard.press('Tab')
  await expect(script(page)).toContainText('print(c.type, obj.metadata.labels["app.kubernetes.io/name"]')
})

test('a list that comes after its word has ended gives way to one for the word at the cursor', async ({
  page,
}) => {
  let release = () => {}
  const released = new Promise<void>((resolve) => (release = resolve))
  await page.route(/assets\/assist-/, (route) => released.then(() => route.continue()))
  await startScript(page, 'return obj')
  await page.keyboard.type('.status or pai')
  release()
  await expect(suggestions(page).first()).toHaveText(/^pairs/)
})

test("a hover shows the sample's text as text, and a call shows its signature", async ({ page }) => {
  await startScript(page, 'return obj.status.note')
  await page.keyboard.press('ControlOrMeta+k')
  await page.keyboard.press('ControlOrMeta+i')
  const hover = page.locator('.monaco-hover').filter({ hasText: 'bold' })
  await expect(hover).toContainText('"<img src=x> **bold** [link](https://example.com)"')
  await expect(hover.locator('img, a[data-href^="https://example.com"]')).toHaveCount(0)

  await page.keyboard.press('Escape')
  await page.keyboard.insertText(' or kube.getResourceQuantity')
  await page.keyboard.type('(')
  await expect(page.locator('.parameter-hints-widget')).toContainText('Turns a quantity into a number')
})

test('Format loads StyLua on first use, and leaves a broken script alone', async ({ page, context }) => {
  const downloads: string[] = []
  context.on(
    'request',
    (request) => request.url().endsWith('.wasm') && !request.serviceWorker() && downloads.push(request.url()),
  )
  await startScript(page, 'if obj.status then return true end return   false')
  await button(page, 'Format').click()
  await expect(notices(page)).toContainText('The script was not formatted. Mend the error on line 1 first.')
  expect(downloads).toEqual([])

  await page.keyboard.insertText(' end')
  await expect(notices(page)).not.toContainText('not formatted')
  await button(page, 'Format').click()
  await expect(script(page).locator('.view-line')).toHaveCount(7)
  expect(await exportedYaml(page)).toMatch(/if obj\.status then\n +return true\n +end\n +return false\n/)
})

test('Enter starts a new, indented line, and takes a suggestion only if it was chosen', async ({ page }) => {
  await open(page, '#example=widget')
  await setScript(page, 'InterpretHealth', '')
  async function typeLine(text: string, beforeEnter?: Locator) {
    await page.keyboard.type(text)
    if (beforeEnter) await expect(beforeEnter).toBeVisible()
    await page.keyboard.press('Enter')
  }
  const offered = (text: RegExp) => suggestions(page).filter({ hasText: text }).first()
  await typeLine('function InterpretHealth(obj)')
  await typeLine('local ok, err')
  await typeLine('if obj.status then')
  await typeLine('ok = err', offered(/^error/))
  await typeLine('ok = obj.status.replicas', offered(/^readyReplicas/))
  await typeLine('end')

  // The word after the cursor was typed earlier, and must stay.
  await page.keyboard.insertText('return obj.statusok')
  for (const _ of 'ok') await page.keyboard.press('ArrowLeft')
  await page.keyboard.type('.rea')
  await expect(suggestions(page).first()).toHaveText(/readyReplicas/)
  await page.keyboard.press('ArrowDown')
  await page.keyboard.press('Enter')
  await page.keyboard.type(' and ')

  const lines = [
    'function InterpretHealth(obj)',
    '  local ok, err',
    '  if obj.status then',
    '    ok = err',
    '    ok = obj.status.replicas',
    '  end',
    '  return obj.status.readyReplicas and ok\n',
  ]
  expect(await exportedYaml(page)).toContain(lines.join('\n        '))
})
