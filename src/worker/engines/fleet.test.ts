import { expect, test } from 'vitest'
import { examples } from '../../examples/catalog.ts'
import { defaultFleet, stories } from '../../fleet/stories/stories.ts'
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
