import { expect, type Page, test } from 'playwright/test'
import {
  button,
  editor,
  expectAccessible,
  exportedYaml,
  open,
  panel,
  result,
  setScript,
  setText,
  shareLink,
  tab,
} from './support/rulepad.ts'

const queue = `apiVersion: example.io/v1
kind: JobQueue
metadata:
  name: builds
  namespace: ci
  generation: 2
spec:
  replicas: 6
  credentialsSecretRef:
    name: registry
status:
  observedGeneration: 2
  readyReplicas: 6
  pendingWorkloads: 1
  conditions:
    - type: Ready
      status: "True"
`

const aggregated = (page: Page) => page.getByRole('region', { name: 'Aggregated result' })
const cluster = (page: Page, name: string) => page.getByRole('listitem', { name, exact: true })

async function paste(page: Page, text: string) {
  await open(page)
  await button(page, 'Start from my resource').click()
  await page.getByRole('textbox', { name: 'An object' }).fill(text)
}

async function openFleet(page: Page) {
  await paste(page, queue)
  await button(page, 'Create customization').click()
  await tab(page, 'Fleet').click()
  await expect(aggregated(page)).toContainText('readyReplicas: 6')
}

test('the dialog starts empty for the next resource', async ({ page }) => {
  await openFleet(page)
  await button(page, 'Start from my resource').click()
  await expect(page.getByRole('textbox', { name: 'An object' })).toHaveValue('')
})

test('a pasted object becomes an exported customization with no Lua typed', async ({ page }) => {
  await paste(page, 'kind: [')
  await expect(page.getByRole('alert')).toContainText('line 1')
  await expect(button(page, 'Create customization')).toBeDisabled()

  await page.getByRole('textbox', { name: 'An object' }).fill(queue)
  const found = page.getByRole('region', { name: 'What was found' })
  await expect(found).toContainText('JobQueue: 6 of 8 operations written')
  await expect(found).toContainText('No pod templates were found')
  await expectAccessible(page)
  await button(page, 'Create customization').click()

  await expect(result(page)).toContainText('healthy: true')
  await expect(panel(page, 'Problems')).toContainText('No problems found')
  const yaml = await exportedYaml(page)
  expect(yaml).toContain('kind: JobQueue')
  expect(yaml.match(/luaScript: \|/g)).toHaveLength(6)
})

test('the fleet finds a field that is summed but never reflected', async ({ page }) => {
  await openFleet(page)
  await expect(aggregated(page)).toContainText('pendingWorkloads: 3')

  const reflecting =
    'function ReflectStatus(obj)\n  local status = obj.status or {}\n  status.pendingWorkloads = nil\n  return status\nend\n'
  await setScript(page, 'InterpretStatus', reflecting)

  await expect(aggregated(page)).toContainText('pendingWorkloads: 0')
  const findings = page.getByRole('region', { name: 'Findings across operations' })
  await expect(findings).toContainText('status.pendingWorkloads, which ReflectStatus never returns')
  await expectAccessible(page)
  await findings
    .getByRole('button', { name: /^AggregateStatus, line/ })
    .first()
    .click()
  await expect(editor(page, 'script/AggregateStatus')).toBeVisible()
})

test('a step opens, and becomes a test case or the current inputs', async ({ page }) => {
  await openFleet(page)
  await page.getByLabel('State of member2').selectOption('behind')
  const step = button(page, 'InterpretHealth in member2: false')

  await step.click()
  await expect(page.getByRole('region', { name: 'Argument: obj' })).toContainText('generation: 3')
  await expectAccessible(page)
  await button(page, 'Save as test case').click()
  await step.click()
  await button(page, 'Use as inputs').click()

  await expect(result(page)).toContainText('healthy: false')
  await tab(page, 'Tests').click()
  const saved = page.getByRole('listitem', { name: 'member2, behind' })
  await expect(saved.getByRole('img', { name: 'passed' })).toBeVisible()
})

test('the fleet travels in a link', async ({ page, browser }) => {
  await openFleet(page)
  await button(page, 'Add cluster').click()
  await button(page, 'Remove member3').click()
  await page.getByLabel('Replicas of member4').fill('4')
  await page.getByLabel('State of member2').selectOption('not-applied')
  await button(page, 'Edit the live object of member1').click()
  await setText(page, 'fleet/live/member1', queue.replace('pendingWorkloads: 1', 'pendingWorkloads: 40'))
  await button(page, 'Done').click()
  await expect(aggregated(page)).toContainText('pendingWorkloads: 41')

  const visitor = await browser.newPage()
  await open(visitor, await shareLink(page))
  await tab(visitor, 'Fleet').click()

  await expect(aggregated(visitor)).toContainText('pendingWorkloads: 41')
  await expect(button(visitor, 'ReviseReplica in member4: to 4')).toBeVisible()
  await expect(visitor.getByLabel('State of member2')).toHaveValue('not-applied')
  await expect(cluster(visitor, 'member3')).toHaveCount(0)
  await visitor.close()
})
