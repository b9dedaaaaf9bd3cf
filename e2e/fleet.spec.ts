import { readdirSync, readFileSync } from 'node:fs'
import { expect, type Page, test } from 'playwright/test'
import {
  button,
  dropFiles,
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

const deployed = `apiVersion: example.io/v1
kind: JobQueue
metadata:
  name: builds
  namespace: ci
  generation: 2
spec:
  replicas: 7
  credentialsSecretRef:
    name: registry
status:
  observedGeneration: 2
  availableReplicas: 5
  unavailableReplicas: 2
  conditions:
    - type: Ready
      status: "True"
`

const policy = `apiVersion: policy.karmada.io/v1alpha1
kind: PropagationPolicy
metadata: { name: place, namespace: shop }
spec:
  resourceSelectors: [{ apiVersion: example.io/v1, kind: Widget }]
  placement:
    clusterAffinity: { clusterNames: [east, west] }
`

const region = (page: Page, name: string) => page.getByRole('region', { name, exact: true })
const cluster = (page: Page, name: string) => page.getByRole('listitem', { name, exact: true })

test('a pasted object becomes a customization, whose fleet has no more replicas than it', async ({
  page,
}) => {
  await open(page)
  await button(page, 'Start from my resource').click()
  const object = page.getByRole('textbox', { name: 'An object' })
  await object.fill('kind: [')
  await expect(page.getByRole('alert')).toContainText('line 1')
  await expect(button(page, 'Create customization')).toBeDisabled()
  await object.fill(deployed)
  await page
    .getByRole('combobox', { name: 'Replicas: Divide among clusters?', exact: true })
    .selectOption('spec.replicas')
  await expect(region(page, 'What was found')).toContainText('JobQueue: 6 of 8 operations written')
  await expectAccessible(page)
  await button(page, 'Create customization').click()

  await expect(result(page)).toContainText('healthy: true')
  await expect(panel(page, 'Problems')).toContainText('No problems found')
  expect((await exportedYaml(page)).match(/luaScript: \|/g)).toHaveLength(6)
  await tab(page, 'Fleet').click()
  await expect(region(page, 'Template')).toContainText(/ availableReplicas: [4-7]/)

  await button(page, 'Start from my resource').click()
  await expect(object).toHaveValue('')
})

test('a story shows a dead member that stays Healthy, and travels in a link', async ({ page, browser }) => {
  await open(page, '#example=widget')
  const reflecting =
    'function ReflectStatus(obj)\n  return { readyReplicas = obj.status and obj.status.readyReplicas + 0 }\nend\n'
  await setScript(page, 'InterpretStatus', reflecting)
  await tab(page, 'Fleet').click()
  await page.getByRole('combobox', { name: 'Story' }).selectOption('Scale')
  await expect(region(page, 'Template')).toContainText('readyReplicas: 8')
  await page.getByRole('radio', { name: '3 All report' }).press('ArrowLeft')
  await expect(cluster(page, 'member3')).toContainText('spec.replicas: 1 → 2')

  await page.getByRole('radio', { name: '1 All report' }).check()
  await button(page, 'Add step').click()
  await expect(editor(page, 'fleet/step')).toContainText('readyReplicas: 2')
  await setText(page, 'fleet/step', 'phase: Dead')
  await button(page, 'Done').click()
  await expect(cluster(page, 'member1')).toContainText('Healthy, stale')
  await expect(region(page, 'Where it is stuck')).toContainText('ReflectStatus fails for member1 on line 2')
  await expectAccessible(page)

  await button(page, 'InterpretStatus in member1: fails').click()
  await expect(region(page, 'Argument: obj')).toContainText('phase: Dead')
  await page.keyboard.press('Escape')

  const visitor = await browser.newPage()
  await open(visitor, await shareLink(page))
  await tab(visitor, 'Fleet').click()
  await visitor.getByRole('radio', { name: '2 member1 reports' }).check()
  await expect(cluster(visitor, 'member1')).toContainText('Healthy, stale')

  await button(visitor, 'Edit the step').click()
  await visitor.getByRole('combobox', { name: 'What happens' }).selectOption('The template changes')
  await expect(editor(visitor, 'fleet/step')).toContainText('replicas: 8')
  await visitor.close()
})

test('the fleet follows typed policies, and a member shows who changed each field', async ({ page }) => {
  await open(page, '#example=widget')
  await tab(page, 'Fleet').click()
  await button(page, 'Policies').click()
  await setText(
    page,
    'fleet/policies',
    `${policy}    replicaScheduling: { replicaSchedulingType: duplicated }\n`,
  )
  await expect(panel(page, 'Fleet')).toContainText('Unsupported value: "duplicated"')
  await setText(
    page,
    'fleet/policies',
    `${policy}    replicaScheduling: { replicaSchedulingType: Divided }\n`,
  )
  await expect(cluster(page, 'west')).toContainText('gets 2')
  await expect(panel(page, 'Fleet')).toContainText('No Cluster was given')
  await expectAccessible(page)

  await cluster(page, 'west').getByRole('button', { name: /^west/ }).click()
  await expect(region(page, 'How it differs from the template')).toHaveText(
    'spec.replicas: 5 → 2 by ReviseReplica of widget, line 2',
  )
  await page.keyboard.press('Escape')

  await button(page, 'Start over').click()
  await expect(cluster(page, 'member1')).toContainText('gets 2')
  await button(page, 'Undo').click()
  await expect(cluster(page, 'east')).toContainText('gets 3')
})

test('an incident names its cause, keeps the call as a test case, and follows the fix', async ({ page }) => {
  const folder = new URL('../src/fleet/recorded/incident-ready-count-stuck/', import.meta.url)
  const files = readdirSync(folder).map((name) => [name, readFileSync(new URL(name, folder), 'utf8')])
  await open(page)
  await tab(page, 'Fleet').click()
  await button(page, 'Incident').click()
  const commands = page.getByText('kubectl get works -A -o yaml')

  await dropFiles(commands, Object.fromEntries(files))

  await expect(region(page, 'Causes')).toHaveText(/^AggregateStatus fails for member3 on line 5/)
  await expectAccessible(page)
  await button(page, 'Save as test case').click()
  await expect(editor(page, 'script/AggregateStatus')).toContainText('ready + item.status.ready')
  await expect(panel(page, 'Problems')).toContainText('AggregateStatus, line 5')

  const mended = `function AggregateStatus(obj, items)
  obj.status.ready = 0
  for _, item in ipairs(items) do obj.status.ready = obj.status.ready + (item.status.ready or 0) end
  return obj
end`
  await setText(page, 'script/AggregateStatus', mended)
  await expect(region(page, 'Causes')).toContainText('this failure is gone')
  await expect(region(page, 'Template')).toContainText('ready: 4')
  await tab(page, 'Tests').click()
  await expect(
    page.getByRole('listitem', { name: 'as in member3' }).getByRole('img', { name: 'passed' }),
  ).toBeVisible()
})
