import { expect, test } from 'vitest'
import { readResources } from '../../policy/resources.ts'
import {
  clusters,
  counting,
  deployment,
  divided,
  overriding,
  placing,
  replacing,
  scripted,
  secret,
  widget,
  yamlOf,
} from '../../policy/testing/objects.ts'
import { reviewPolicies } from './review.ts'

async function review(...objects) {
  const text = yamlOf(...objects)
  const { findings, notChecked } = await reviewPolicies(readResources([{ path: 'all.yaml', text }]), {})
  return {
    notChecked,
    findings: findings.map((each) => ({ ...each, at: text.split('\n')[each.range.start.line - 1].trim() })),
  }
}

const web = deployment(3)
const image = (component, value) => ({ imageOverrider: [{ component, operator: 'replace', value }] })
const pinned = deployment(3, { image: `shop/web:1@sha256:${'a'.repeat(64)}` })
const retention =
  'function Retain(desired, observed)\n  desired.spec.template = observed.spec.template\n  return desired\nend'

test('sound policies draw nothing', async () => {
  const tweak = overriding(web, image('Registry', 'eu.example.io'), { clusterNames: ['a'] })

  expect(await review(web, placing(web, divided()), tweak, clusters)).toEqual({
    findings: [],
    notChecked: [],
  })
})

test.each([
  [
    'policy-refused',
    'replicaSchedulingType: duplicated',
    [web, placing(web, { replicaScheduling: { replicaSchedulingType: 'duplicated' } })],
  ],
  ['selects-nothing', '- apiVersion: apps/v2', [web, placing({ ...web, apiVersion: 'apps/v2' })]],
  ['policy-stalled', 'dependentOverrides:', [web, placing(web, {}, { dependentOverrides: ['gone'] })]],
  [
    'no-cluster-fits',
    'placement:',
    [web, placing(web, { clusterAffinity: { labelSelector: { matchLabels: { env: 'prod' } } } })],
  ],
  ['unknown-cluster', '- d', [web, placing(web, { clusterAffinity: { clusterNames: ['a', 'd'] } })]],
  [
    'policy-field-ignored',
    'spreadConstraints:',
    [web, placing(web, { ...divided(), spreadConstraints: [{ maxGroups: 1 }] })],
  ],
  ['not-divided', 'replicaScheduling:', [widget, placing(widget, divided())]],
  ['not-divided', 'replicaScheduling:', [widget, placing(widget, divided()), scripted(widget, counting)]],
  [
    'override-fails',
    '- operator: replace',
    [web, placing(web), overriding(web, replacing('/spec/colour', 1))],
  ],
  ['override-idle', '- component: Tag', [web, placing(web), overriding(web, image('Tag', '1'))]],
  [
    'override-idle',
    'overriders:',
    [web, placing(web), overriding(web, image('Tag', '2'), { exclude: ['a', 'b', 'c'] })],
  ],
  [
    'override-loss',
    '- operator: replace',
    [web, placing(web), overriding(web, replacing('spec/metadata/name', 'x'))],
  ],
  [
    'override-loss',
    '- operator: replace',
    [web, placing(web), overriding(web, replacing('/metadata/labels', { shard: 1 }))],
  ],
  [
    'override-loss',
    '- component: Registry',
    [pinned, placing(web), overriding(web, image('Registry', 'eu.example.io'))],
  ],
  ['override-loss', '- component: Tag', [web, placing(web), overriding(web, image('Tag', 'a b'))]],
  [
    'override-beats-count',
    '- operator: replace',
    [web, placing(web, divided()), overriding(web, replacing('/spec/replicas', 5))],
  ],
  [
    'override-retained',
    '- component: Tag',
    [web, placing(web), overriding(web, image('Tag', '2')), scripted(web, { retention })],
  ],
])('%s, at %s', async (id, at, objects) => {
  expect((await review(...objects, clusters)).findings).toMatchObject([{ id, at }])
})

test('one flaw is one finding, however many templates show it', async () => {
  const templates = ['a', 'b', 'c', 'd'].map((name) => deployment(1, {}, { name }))

  const { findings } = await review(
    templates,
    placing(web),
    overriding(web, replacing('/spec/colour', 1)),
    clusters,
  )

  expect(findings).toMatchObject([{ message: expect.stringContaining('Deployment/shop/d') }])
})

test('without Clusters, no cluster is said to be missing and no override to be idle', async () => {
  const tweak = overriding(web, image('Tag', '2'), { labelSelector: { matchLabels: { env: 'prod' } } })

  for (const placement of [{}, { clusterAffinity: { clusterNames: ['a'] } }]) {
    const { findings, notChecked } = await review(web, placing(web, placement), tweak)

    expect(findings).toEqual([])
    expect(notChecked[0].id).toBe('no-clusters')
  }
})

test.each([
  {
    fieldOverrider: [
      { fieldPath: '/data/password', json: [{ subPath: '/a', operator: 'remove', value: 'hunter2' }] },
    ],
  },
  {
    fieldOverrider: [
      { fieldPath: '/data/password', json: [{ subPath: '/a', operator: 'add', value: 'hunter2' }] },
    ],
  },
  { imageOverrider: [{ predicate: { path: '/data/password' }, component: 'Tag', operator: 'remove' }] },
  replacing('/data/other', 'hunter2'),
])('no finding quotes a Secret’s value: %j', async (overriders) => {
  const login = secret('hunter2 {')

  const { findings } = await review(login, placing(login), overriding(login, overriders), clusters)

  expect(findings).toHaveLength(1)
  expect(findings[0].message).not.toContain('hunter2')
})
