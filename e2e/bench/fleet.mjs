import { busyWorkspace, range } from './inputs.mjs'
import { focusFirstLine, openWorkspace, panelOf, repeat, settled, timeKey } from './site.mjs'
import { keyAt } from './typing.mjs'

/** Every cluster reports three times, and the template is scaled. */
const story = [
  { kind: 'report' },
  { kind: 'editMember', cluster: 'member1' },
  { kind: 'editTemplate' },
  { kind: 'report' },
  { kind: 'fail', cluster: 'member2' },
  { kind: 'leave', cluster: 'member2' },
  { kind: 'report' },
  { kind: 'lag', cluster: 'member3' },
  { kind: 'refuse', cluster: 'member4' },
  { kind: 'report', cluster: 'member3' },
]

async function timeFleet(bench, weightOf) {
  const clusters = range(100).map((n) => ({ name: `member${n}`, weight: weightOf(n) }))
  const fleet = { type: 'Divided', clusters, propagateDeps: true, componentGate: false, story }
  const workspace = busyWorkspace({ fleet, operation: 'AggregateStatus' })
  const total = clusters.reduce((sum, { weight }) => sum + weight, 0)
  workspace.samples.desired = workspace.samples.desired.replace(/replicas: \d+/, `replicas: ${total}`)
  const { scripts } = workspace.draft
  scripts.AggregateStatus = `local edit = 1\n${scripts.AggregateStatus.replace('ready = 0', 'ready = edit')}`

  const page = await openWorkspace(bench, workspace)
  await page.getByRole('tab', { name: 'Fleet' }).click()
  await page.getByText('divided among 99 clusters').waitFor()
  await focusFirstLine(page, 'script/AggregateStatus')
  const samples = await repeat(21, async (index) => {
    await settled(page)
    await page.waitForTimeout(300)
    return timeKey(page, keyAt(index), panelOf('fleet'))
  })
  await page.close()
  return samples
}

/** Clusters with equal shares share their calls, so the second row, in which none do, is the worst case. */
export async function* fleet(bench) {
  const name = 'keystroke to a fleet of 100 clusters and 10 steps'
  yield {
    name: `${name}, five weights`,
    samples: await timeFleet(bench, (n) => 2 + (n % 5)),
    unit: ' ms',
    target: 500,
  }
  yield {
    name: `${name}, 100 weights`,
    samples: await timeFleet(bench, (n) => n + 1),
    unit: ' ms',
    target: 500,
  }
}
