import { expect, type Page, test } from 'playwright/test'
import { object } from './support/documents.ts'
import {
  button,
  editor,
  expectAccessible,
  open,
  panel,
  result,
  setScript,
  setText,
  tab,
} from './support/rulepad.ts'

const script = `local function doubled(n)
  return 2 * n
end
function ReflectStatus(obj)
  local status = { total = 0 }
  for _, shard in ipairs(obj.status.shards) do
    status.total = status.total + doubled(shard.size)
  end
  status.phase = obj.status.phase
  return status
end`

const debug = (page: Page) => panel(page, 'Debug')
const section = (page: Page, name: string) => debug(page).getByRole('group', { name })
const expectAt = (page: Page, text: string) => expect(debug(page).getByRole('status')).toHaveText(text)

async function prepare(page: Page, shards: string) {
  await open(page)
  await setScript(page, 'InterpretStatus', script)
  await setText(
    page,
    'input/observed',
    object(`status: { phase: Ready, shards: ${shards} }`, { kind: 'Widget' }),
  )
}

test('a loop is followed both ways by keyboard, and a field of the result leads to its line', async ({
  page,
}) => {
  await prepare(page, '[{ size: 3 }, { size: 4 }]')
  await expect(result(page)).toContainText('total: 14')
  await button(result(page), 'Step through').press('Enter')
  await expectAt(page, 'Before line 5 in ReflectStatus')
  await expect(debug(page).getByRole('slider')).toBeFocused()

  await page.keyboard.press('ArrowRight')
  for (let step = 0; step < 3; step++) await page.keyboard.press('F10')
  await expectAt(page, 'Before line 7 in ReflectStatus, pass 2 of the loop on line 6')
  await expect(section(page, 'Locals')).toContainText('shard { size = 4 }')
  await expect(section(page, 'Locals')).toContainText('status { total = 6 }')

  await page.keyboard.press('F11')
  await expect(section(page, 'Locals')).toHaveText('Locals n 4', { useInnerText: true })
  await expect(section(page, 'Call stack')).toContainText(/doubled.*line 2.*ReflectStatus.*line 7/)
  await page.keyboard.press('Shift+F11')
  await expect(section(page, 'Locals')).toContainText('total 14 was 6')
  await expectAccessible(page)
  for (let step = 0; step < 5; step++) await page.keyboard.press('Alt+F10')
  await expectAt(page, 'Before line 5 in ReflectStatus')

  await button(section(page, 'Returned'), 'total 14 line 7').press('Enter')
  await expectAt(page, 'Before line 7 in ReflectStatus, pass 2 of the loop on line 6')
  await section(page, 'Read from the input').getByText('Read from the input').press('Enter')
  await button(debug(page), 'obj.status.phase "Ready" line 9').press('Enter')
  await expectAt(page, 'Before line 9 in ReflectStatus')

  const input = editor(page, 'script/InterpretStatus').getByRole('textbox').first()
  // On the `end` of `doubled` nothing stops, so that breakpoint moves down.
  for (const key of ['ControlOrMeta+Home', 'ArrowDown', 'ArrowDown', 'F9', 'Alt+F8']) await input.press(key)
  await expectAt(page, 'Before line 4 in top level')
  for (const key of ['ArrowDown', 'F9', 'ControlOrMeta+Home', 'ArrowDown', 'F9', 'F8']) await input.press(key)
  await expectAt(page, 'Before line 2 in doubled')
  // The breakpoint stays with its line.
  for (const key of ['ControlOrMeta+Home', 'Enter']) await input.press(key)
  await expectAt(page, 'Before line 3 in doubled')
  await debug(page).getByRole('slider').press('End')
  await page.keyboard.press('Alt+F8')
  await expectAt(page, 'Before line 3 in doubled')

  await button(page, 'Stop debugging').press('Enter')
  await expect(tab(page, 'Result')).toBeFocused()
  await expect(tab(page, 'Debug')).toHaveCount(0)
})

test('a failing run opens at its failure, and follows the mended script', async ({ page }) => {
  await prepare(page, '[{ size: 3 }, {}]')
  await expect(result(page)).toContainText('cannot perform mul')
  await button(result(page), 'Step through').click()
  await expectAt(page, 'Failed on line 2 in doubled')
  await expect(debug(page)).toContainText('cannot perform mul operation between number and nil')
  await expectAccessible(page)
  await button(page, 'Back out').click()
  await expectAt(page, 'Before line 7 in ReflectStatus, pass 2 of the loop on line 6')

  await setText(page, 'script/InterpretStatus', script.replace('2 * n', '2 * (n or 1)'))
  await expect(section(page, 'Returned')).toContainText('total 8')
})

test("a test case, an arrow of the fleet and a finding's input each open in the debugger", async ({
  page,
}) => {
  await open(page)
  await tab(page, 'Tests').click()
  await button(page.getByRole('listitem', { name: 'unhealthy without a status' }), 'Step through').click()
  await expect(debug(page)).toContainText('InterpretHealth on the case "unhealthy without a status"')
  await expect(section(page, 'Returned')).toContainText('false')

  await tab(page, 'Fleet').click()
  await page.getByRole('button', { name: /^ReviseReplica in member3/ }).click()
  await button(page.getByRole('dialog'), 'Step through').click()
  await expect(debug(page)).toContainText('ReviseReplica on the fleet’s call in member3')
  await expect(section(page, 'Locals')).toContainText('count 1', { useInnerText: true })

  await setScript(
    page,
    'InterpretHealth',
    'function InterpretHealth(obj)\n  return obj.status.ready == 1\nend',
  )
  const finding = panel(page, 'Problems').getByRole('listitem').filter({ hasText: 'status-missing' })
  await button(finding, 'Details').click()
  await button(finding, 'Step through').click()
  await expectAt(page, 'Failed on line 2 in InterpretHealth')
})

test('on a phone a breakpoint moves to a line that can stop while the debugger is out of sight', async ({
  page,
}) => {
  await prepare(page, '[]')
  await button(result(page), 'Step through').click()
  await page.setViewportSize({ width: 390, height: 800 })
  await tab(page, 'Script').click()
  const pane = editor(page, 'script/InterpretStatus')
  for (const key of ['ControlOrMeta+Home', 'Enter', 'ArrowUp', 'F9'])
    await pane.getByRole('textbox').first().press(key)
  // Monaco draws a line anew when its value arrives, so both are measured in each try.
  await expect(async () => {
    const line = await pane.locator('.view-line', { hasText: /local\sfunction/ }).boundingBox()
    expect((await pane.locator('.breakpoint').boundingBox()).y).toBe(line.y)
  }).toPass({ timeout: 15_000 })
})
