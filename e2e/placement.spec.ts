import { expect, type Page, test } from 'playwright/test'
import { asYaml, cluster, largeFleet, placement } from '../src/placement/testing/resources.ts'
import {
  button,
  editor,
  expectAccessible,
  importFiles,
  open,
  problems,
  result,
  setText,
  shareLink,
  tab,
} from './support/rulepad.ts'

const RESOURCES = 'placement/resources'

const decision = (page: Page) => result(page).getByRole('heading')
const weight = (page: Page, name: string) => page.getByRole('spinbutton', { name: `Weight of ${name}` })
const time = (page: Page) => page.getByLabel('Time in UTC')

test('the ranking has a cut-off, and every cluster left out says why', async ({ page }) => {
  await open(page, '#example=top-by-score')
  await expect(decision(page)).toHaveText('Picks oregon, frankfurt, singapore')
  await expect(result(page).getByRole('row')).toContainText([
    'singapore',
    'Cut-off: numberOfClusters is 3',
    '10 points short of singapore',
    'Did you mean freeGPUs?',
    'maintenance:NoSelect is not tolerated',
    'Needs the label accelerator=gpu',
    'Not in the set production',
  ])
  await expect(button(page, 'Now')).toHaveAttribute('aria-pressed', 'true')
  await expectAccessible(page)
})

test('the clock shows the decision changing, and a link keeps its time', async ({ page, context }) => {
  await page.emulateMedia({ colorScheme: 'dark' })
  await open(page, '#example=expired-score')
  await expect(decision(page)).toHaveText('Picks lima, bern')
  await expect(result(page)).toContainText('AddOnPlacementScores lima/usage expired')
  await expectAccessible(page)

  await button(page, 'Before the last change').click()
  await expect(decision(page)).toHaveText('Picks bern, oslo')
  await expect(result(page)).not.toContainText('AddOnPlacementScoresExpired')
  await page.getByRole('button', { name: /a toleration ends on bern/ }).click()
  await expect(decision(page)).toHaveText('Picks lima, oslo')

  const other = await context.newPage()
  await other.goto(await shareLink(page))
  await expect(time(other)).toHaveValue('2026-03-10T12:30')
  await expect(decision(other)).toHaveText('Picks lima, oslo')
})

test('a weight changed in the table changes the YAML and keeps its comments', async ({ page }) => {
  await open(page, '#example=steady-outweighs')
  await expect(decision(page)).toHaveText('Picks bern')
  await expect(result(page)).toContainText('Additive mode adds Steady and Balance unasked')

  await weight(page, 'Steady').selectText()
  await page.keyboard.type('15\n')
  await expect(page.getByText('must be a whole number from -10 to 10. It stays 1.')).toBeVisible()
  await expect(editor(page, RESOURCES)).not.toContainText('builtIn:')

  await weight(page, 'Steady').press('ArrowDown')
  await expect(decision(page)).toHaveText('Picks oslo')
  await expect(result(page)).toContainText('This adds oslo and drops bern')
  await expect(editor(page, RESOURCES)).toContainText(/builtIn:\sSteady\s*weight:\s0/)
  await expect(editor(page, RESOURCES)).toContainText('# oslo has far more headroom')

  await weight(page, 'AddOn/usage/headroom').fill('-1')
  await page.keyboard.press('Tab')
  await expect(decision(page)).toHaveText('Picks bern')
})

test('pasted resources: empty, misconfigured, and with several Placements', async ({ page }) => {
  await open(page, '#example=top-by-score')
  await setText(page, RESOURCES, '')
  await expect(page.getByText(/^kubectl get placements,/)).toBeVisible()

  const items = [
    placement({ prioritizerPolicy: { mode: 'exact' } }),
    placement({}, 'search'),
    cluster('bern'),
  ]
  await setText(page, RESOURCES, asYaml({ apiVersion: 'v1', kind: 'List', items }))
  await expect(result(page)).toContainText('Did you mean Exact?')
  await expect(problems(page)).toContainText('incorrect prioritizer policy mode: exact')

  await page.getByRole('combobox', { name: 'Placement' }).selectOption('shop/search')
  await expect(decision(page)).toHaveText('Picks bern, if all clusters are in a bound set')
})

test('of 2,000 clusters only a page is drawn, and any can be found', async ({ page }) => {
  await open(page, '#example=top-by-score')
  await importFiles(page, { 'hub.yaml': largeFleet(2000) })
  await expect(result(page)).toContainText('100 of 2,000 clusters')
  await page.keyboard.press('Escape')
  await expect(result(page).getByRole('rowheader')).toHaveCount(40)

  await time(page).fill('2026-03-10T11:00')
  await page.getByRole('searchbox', { name: 'Find a cluster' }).fill('cluster-1809')
  await expect(result(page)).toContainText('191 points short')
  await page.getByRole('slider', { name: 'Clock' }).press('End')
  await expect(result(page)).toContainText('expired at 2026-03-10T12:30:09Z; it was -100')
})

test('a narrow read-only embed fits, and nothing in it can be changed', async ({ page }) => {
  await page.setViewportSize({ width: 390, height: 844 })
  await page.goto('./?embed&readonly#example=expired-score')
  await expect(decision(page)).toHaveText('Picks lima, bern')
  await expect(page.getByRole('spinbutton', { name: /^Weight/ })).toHaveCount(0)
  await expect(button(page, 'To the next change')).toBeDisabled()
  await expect(time(page)).toBeDisabled()
  expect(await result(page).evaluate((panel) => panel.scrollWidth - panel.clientWidth)).toBe(0)
  await expectAccessible(page)

  await tab(page, 'Resources').click()
  await expect(editor(page, RESOURCES)).toContainText('numberOfClusters')
})

test('a date is typed into the clock digit by digit', async ({ page }) => {
  await open(page, '#example=expired-score')
  await time(page).focus()
  await page.keyboard.type('01022030', { delay: 50 })
  await time(page).blur()
  await expect(time(page)).toHaveValue(/^2030-01-02T/)
})

test('a slip that changes the decision stands beside it, and no pick is green', async ({ page }) => {
  await open(page, '#example=expired-score')
  const labelSelector = { matchLabel: { env: 'prod' } }
  await setText(
    page,
    RESOURCES,
    asYaml(placement({ predicates: [{ requiredClusterSelector: { labelSelector } }] }), cluster('a')),
  )
  await expect(decision(page)).toHaveText('Picks a, if all clusters are in a bound set, with 1 warning')
  await expect(result(page).locator('.mark.ok')).toHaveCount(0)
  await button(result(page), 'Fix: Change to matchLabels').click()
  await expect(decision(page)).toContainText('Picks no cluster')
})
