import { expect, test } from 'vitest'
import { examples } from '../../examples/catalog.ts'
import { policiesFor } from '../../fleet/starter.ts'
import { defaultFleet } from '../../fleet/stored.ts'
import { stories } from '../../fleet/stories/stories.ts'
import { loadExample } from '../../views/import/example.ts'
import { story } from './fleet.ts'

const steps = [
  ...stories.scale.steps('member1'),
  { kind: 'editMember', cluster: 'member2' },
  { kind: 'report' },
  { kind: 'fail', cluster: 'member1' },
]

test.each(examples.filter(({ view }) => view === 'karmada'))(
  '$id is never stuck, and tells which member fails',
  async (example) => {
    const workspace = { ...(await loadExample(example)), fleet: { ...defaultFleet, story: steps } }

    const { stuck, picture } = await story({ workspace, step: steps.length })

    expect(stuck).not.toContain(true)
    expect(picture.clusters.map(({ standing }) => standing)).toEqual(['Unhealthy', 'Healthy', 'Healthy'])
  },
)

const widget = await loadExample(examples[0])

test('the template is the desired object on screen', async () => {
  const own = { ...widget.samples, desired: widget.samples.desired.replace(/replicas: \d+/, 'replicas: 30') }
  const workspace = { ...widget, operation: 'ReviseReplica', ownSamples: { ReviseReplica: own } }

  const { picture, origin } = await story({ workspace, step: 0 })

  expect(picture.binding.title).toContain('30 replicas')
  expect(origin).toBeUndefined()
})

test('a story that schedules again by room says that this is not recorded', async () => {
  const policies = policiesFor(widget.draft.target).replace(
    'staticWeightList:',
    'dynamicWeight: AvailableReplicas\n        staticWeightList:',
  )
  const gapsIn = async (name) =>
    (await story({ workspace: { ...widget, fleet: { ...defaultFleet, policies, story: name } }, step: 0 }))
      .notChecked

  expect(await gapsIn('rollout')).toEqual([])
  expect(await gapsIn('scale')).toMatchObject([{ id: 'rescheduling' }])
})

test.each([
  ['regional-overrides', [4, 2, undefined]],
  ['gpu-overflow', [3, 2, 4]],
])('the policies of %s divide as it says, and draw no remark', async (id, shares) => {
  const workspace = await loadExample(examples.find((example) => example.id === id))

  const { picture, diagnostics, notChecked } = await story({ workspace, step: 2 })

  expect(picture.clusters.map(({ replicas }) => replicas)).toEqual(shares)
  expect([...diagnostics, ...notChecked]).toEqual([])
})

test('a script that never ends is a cause in the story, and no fault of a policy', async () => {
  const scripts = {
    ...widget.draft.scripts,
    InterpretReplica: 'function GetReplicas() while true do end end',
  }

  const { causes, diagnostics } = await story({
    workspace: { ...widget, draft: { ...widget.draft, scripts } },
    step: 0,
  })

  expect(causes).toMatchObject([{ kind: 'fails', operation: 'InterpretReplica' }])
  expect(diagnostics).toEqual([])
})
