import { expect, test } from 'playwright/test'
import { health } from './support/documents.ts'
import { button, editor, exportedYaml, notices, open, result, setScript, tab } from './support/rulepad.ts'

test('an endless loop stops with its line, is never shown as fresh meanwhile, and the next run works', async ({
  page,
}) => {
  await open(page)
  await expect(result(page)).toContainText('healthy: true')
  const busy = result(page).locator('[aria-busy=true]').waitFor()
  await setScript(page, 'InterpretHealth', health('while true do end'))
  await busy
  await expect(result(page)).toContainText(/<string>:2: context deadline exceeded.*its condition/s)
  await setScript(page, 'InterpretHealth', health('return false'))
  await expect(result(page)).toContainText('healthy: false')
})

test('runaway scripts and oversized input end in an error, and the next run works', async ({ page }) => {
  await open(page)
  const runaways: [string, RegExp][] = [
    ['local s = "x" while true do s = s .. s end', /64 MiB/],
    ['local t = {} while true do t[#t + 1] = {} end', /deadline|memory/],
    ['while true do print("noise") end', /deadline/],
    ['while true do pcall(function() while true do end end) end', /deadline/],
    [`return ${'('.repeat(50_000)}`, /200/],
  ]
  for (const [body, error] of runaways) {
    await setScript(page, 'InterpretHealth', health(body))
    await expect(result(page)).toContainText(error)
    await setScript(page, 'InterpretHealth', health('return false'))
    await expect(result(page)).toContainText('healthy: false')
  }
  await button(page, 'Import').click()
  await page
    .locator('input[type=file]')
    .setInputFiles({ name: 'big.yaml', mimeType: 'text/plain', buffer: Buffer.alloc(11 * 2 ** 20, 'a') })
  await expect(page.getByRole('dialog')).toContainText(
    'big.yaml: This file is 11.0 MiB, and the limit is 10 MiB',
  )
})

for (const [fault, sabotage, message] of [
  [
    'hangs',
    'self.onmessage = () => { postMessage({ status: "started" }); for (;;); }',
    /no answer in 5 seconds/,
  ],
  ['dies', 'self.onmessage = () => { throw new Error("gone") }', /stopped/],
] as const) {
  test(`a Worker that ${fault} is replaced`, async ({ page }) => {
    await open(page)
    await expect(page.locator('[aria-busy=true]')).toHaveCount(0)
    await page
      .workers()
      .find((worker) => worker.url().includes('engine'))
      ?.evaluate(`${sabotage}; 0`)
    await setScript(page, 'InterpretHealth', health('return 1 == 1'))
    await expect(result(page)).toContainText(message)
    await expect(result(page)).not.toContainText('healthy')
    await button(result(page), 'Retry').click()
    await expect(result(page)).toContainText('healthy: true')
  })
}

test('without Monaco the result still shows, and the text can be edited', async ({ page }) => {
  await page.route('**/monaco-editor-*.js', (route) => route.abort())
  await page.goto('./')
  await expect(result(page)).toContainText('healthy: true')
  await page.getByRole('textbox', { name: 'InterpretHealth script' }).fill(health('return false'))
  await expect(result(page)).toContainText('healthy: false')
})

test('a panel or dialog that does not load leaves the text alone', async ({ page }) => {
  await page.route(/(fleet-tab|share-dialog)-.*\.js/, (route) => route.abort())
  await open(page)
  await setScript(page, 'InterpretHealth', health('return false -- mine'))
  await tab(page, 'Fleet').click()
  await expect(page.getByText('This part could not be shown')).toBeVisible()
  await button(page, 'Share').click()
  await expect(notices(page)).toContainText('could not be shown')
  await expect(editor(page, 'script/InterpretHealth')).toContainText('mine')
  expect(await exportedYaml(page)).toContain('return false -- mine')
})
