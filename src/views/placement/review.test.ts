import { expect, test } from 'vitest'
import {
  addOn,
  asYaml,
  binding,
  cluster,
  clusterSet,
  exactly,
  inSet,
  placement,
  score,
} from '../../placement/testing/resources.ts'
import { applyEdits } from '../../text/edits.ts'
import { reviewAllKinds } from '../all-kinds.ts'
import { schedule } from './library.ts'
import { review } from './review.ts'

const noon = '2026-03-10T12:00:00Z'
const explain = (...resources) => review({ resources: asYaml(...resources), now: noon })
const reasons = ({ outcome }) =>
  Object.fromEntries(outcome.excluded.map(({ name, reason }) => [name, reason]))
const taint = (effect, timeAdded) => ({ spec: { taints: [{ key: 'down', effect, timeAdded }] } })

test('every zero from an add-on says which kind it is', () => {
  const { outcome } = explain(
    placement(exactly(addOn())),
    ...['a', 'b', 'c', 'd'].map((name) => cluster(name)),
    score('a', { headroom: 0 }),
    score('b', { headroom: 9 }, undefined, 'usages'),
    score('c', { headRoom: 9 }),
    score('d', { headroom: -9 }, '2026-03-10T11:00:00Z'),
  )
  expect(outcome.ranked.map(({ scores }) => scores[0])).toEqual([
    { value: 0, origin: 'reported' },
    { value: 0, origin: 'no-resource', note: expect.stringContaining('Did you mean usages?') },
    { value: 0, origin: 'no-name', note: expect.stringContaining('Did you mean headRoom?') },
    { value: 0, origin: 'expired', note: expect.stringContaining('it was -9') },
  ])
})

test('a cluster below the cut-off says how far, or that it lost a tie', () => {
  const { outcome } = explain(
    placement({ numberOfClusters: 1, ...exactly(addOn(2)) }),
    ...Object.entries({ a: 5, b: 5, c: 1 }).flatMap(([name, headroom]) => [
      cluster(name),
      score(name, { headroom }),
    ]),
  )
  expect(outcome.ranked.map(({ shortfall }) => shortfall)).toEqual([
    undefined,
    'Tied with a, whose name sorts first.',
    '8 points short of a.',
  ])
})

test('a cluster outside the sets says which set, and what is wrong with it', () => {
  const reviewed = explain(
    placement({ clusterSets: ['prod', 'edge'] }),
    ...['prod', 'edge', 'lab'].map((name) => clusterSet(name)),
    binding('prod'),
    binding('lab'),
    cluster('a', inSet('edge')),
    cluster('b', inSet('lab')),
    cluster('c'),
  )
  expect(reasons(reviewed)).toEqual({
    a: 'Its set edge is not bound to the namespace shop.',
    b: 'Its set lab is not in spec.clusterSets.',
    c: expect.stringMatching(/^Not in the set prod, .*clusterset=prod/),
  })
})

test('a cluster that no predicate takes has a reason for each', () => {
  const predicates = [
    { labelSelector: { matchLabels: { env: 'prod' } } },
    { claimSelector: { matchExpressions: [{ key: 'region', operator: 'Exists' }] } },
    { celSelector: { celExpressions: ['managedCluster.metadata.labels.zone == "a"'] } },
  ].map((requiredClusterSelector) => ({ requiredClusterSelector }))
  expect(
    reasons(explain(placement({ predicates }), cluster('a', { labels: { env: 'dev' } }))).a.split('\n'),
  ).toEqual([
    'Predicate 1: Needs the label env=prod; it has env=dev.',
    'Predicate 2: Needs the claim region; it has none.',
    expect.stringMatching(/^Predicate 3: CEL failed with "no such key: zone"/),
  ])
})

test('a taint is named, with the moment its toleration ended', () => {
  const tolerations = [{ key: 'down', operator: 'Exists', effect: 'NoSelect', tolerationSeconds: 60 }]
  const reviewed = explain(
    placement({ tolerations }),
    cluster('a', taint('NoSelect', '2026-03-10T11:00:00Z')),
    cluster('b', taint('NoSelect')),
    cluster('c', taint('NoSelectIfNew')),
  )
  expect(reasons(reviewed)).toEqual({
    a: 'The toleration of down:NoSelect ended at 2026-03-10T11:01:00Z.',
    b: expect.stringContaining('no timeAdded'),
    c: expect.stringContaining('not in the current decision'),
  })
})

test('a mark is the first second at which the answer differs', () => {
  const resources = asYaml(
    placement({ tolerations: [{ operator: 'Exists', tolerationSeconds: 60 }], ...exactly(addOn()) }),
    cluster('a', taint('NoSelect', '2026-03-10T12:00:00Z')),
    score('a', { headroom: 5 }, '2026-03-10T12:00:00Z'),
  )
  const totalAt = (now) => review({ resources, now: new Date(now).toISOString() }).outcome.ranked[0]?.total
  const { marks } = review({ resources, now: noon }).outcome
  expect(marks.map(({ kind, time }) => [kind, totalAt(time - 1000), totalAt(time)])).toEqual([
    ['expiry', 5, 0],
    ['toleration', 0, undefined],
  ])
})

test('only the prioritizers that nobody listed count as added by Additive mode', () => {
  const configurations = [{ scoreCoordinate: { builtIn: 'Steady' }, weight: 0 }]
  expect(explain(placement({ prioritizerPolicy: { configurations } })).outcome.columns).toMatchObject([
    { name: 'Steady', weight: 0, isImplicit: false },
    { name: 'Balance', weight: 1, isImplicit: true },
  ])
})

test('a misconfiguration has the hub’s words, our advice and a place', () => {
  const { failure, findings } = explain(placement({ prioritizerPolicy: { mode: 'exact' } }))
  expect(failure).toMatchObject({
    message: 'incorrect prioritizer policy mode: exact',
    advice: expect.stringContaining('Did you mean Exact?'),
  })
  expect(findings[0].range.start).toEqual({ line: 8, column: 11 })
})

const decision = { apiVersion: placement().apiVersion, kind: 'PlacementDecision', metadata: { name: 'd' } }
const rule = {
  apiVersion: 'apps.open-cluster-management.io/v1',
  kind: 'PlacementRule',
  metadata: { name: 'r' },
}
const inVersion = (version) => ({
  ...placement({}, 'p'),
  apiVersion: `cluster.open-cluster-management.io/${version}`,
})
const unreached = { labelSelector: { matchExpressions: [{ key: 'a', operator: 'exists' }] } }

test.each([
  ['wrong-kind', 'error', 'ManagedClusters', [{ ...cluster('a'), kind: 'ManagedClusters' }]],
  ['ignored-kind', 'warning', 'PlacementRule r', [rule]],
  ['wrong-version', 'error', 'no matches for kind "Placement"', [inVersion('v1')]],
  ['wrong-version', 'warning', 'older hub', [inVersion('v1alpha1')]],
  ['invalid-metadata', 'warning', 'ManagedCluster Bern', [cluster('Bern')]],
  ['duplicate-resource', 'warning', 'ManagedCluster a', [cluster('a'), cluster('a')]],
  ['stray-score', 'warning', 'brn/usage', [cluster('bern'), score('brn', { headroom: 1 })]],
  ['unlabelled-decision', 'warning', 'PlacementDecision d', [decision]],
  ['missing-set', 'warning', 'shop/prod', [binding('prod')]],
  [
    'missing-set',
    'warning',
    'set prd',
    [placement({ clusterSets: ['prd'] }, 'p'), clusterSet('prod'), binding('prod')],
  ],
  ['missing-set', 'warning', 'set prod', [placement({ clusterSets: ['prod'] }, 'p')]],
  [
    'unknown-operator',
    'warning',
    '"exists"',
    [placement({ tolerations: [{ key: 'a', operator: 'exists' }] }, 'p')],
  ],
  [
    'misconfigured',
    'error',
    '"exists"',
    [placement({ predicates: [{ requiredClusterSelector: unreached }] }, 'p')],
  ],
  ['not-an-object', 'error', 'not a Kubernetes object', ['Error from server']],
])('%s is reported as %s, naming %s', (id, severity, name, resources) => {
  expect(explain(...resources, placement()).findings.find((finding) => finding.id === id)).toMatchObject({
    severity,
    message: expect.stringContaining(name),
  })
})

test('a cluster that is being deleted is never picked, with or without bindings', () => {
  const leaving = { ...cluster('a'), metadata: { name: 'a', deletionTimestamp: noon } }

  expect(reasons(explain(placement(), leaving))).toEqual({ a: 'The cluster is being deleted.' })
})

test('an expression that cannot be evaluated here is not checked, and is no error', () => {
  const celSelector = { celExpressions: ['google.protobuf.Empty{} != null'] }

  const reviewed = explain(
    placement({ predicates: [{ requiredClusterSelector: { celSelector } }] }),
    cluster('a'),
  )

  expect(reviewed).toMatchObject({
    notChecked: [{ id: 'not-evaluated' }, { id: 'no-bindings' }],
    findings: [],
  })
  expect(reviewed.outcome).toBeUndefined()
})

test('a Placement that is too large for so many clusters is not checked', () => {
  const clusters = Array.from({ length: 500 }, (_, index) => cluster(`c${index}`))

  expect(explain(placement({ clusterSets: Array(5000).fill('a') }), ...clusters).notChecked).toMatchObject([
    { message: expect.stringContaining('2,000,000') },
  ])
})

const checked = (resources) => reviewAllKinds([{ path: 'hub.yaml', text: resources }])

test.each([
  ['names a set', [placement({ clusterSets: ['prod'] })]],
  ['names a set that is here', [placement({ clusterSets: ['prod'] }), clusterSet('prod')]],
  ['stands beside a set', [placement(), clusterSet('prod')]],
])('a Placement that %s picks nothing until the binding is added', async (_, resources) => {
  const text = asYaml(...resources, cluster('a', inSet('prod')), cluster('b'))

  const { decisions, findings } = await schedule({ resources: text })

  expect([decisions, findings.map(({ id }) => id)]).toEqual([[], ['missing-set']])
  expect(checked(text).findings).toMatchObject([{ id: 'missing-set' }])
  const bound = await schedule({ resources: applyEdits(text, findings[0].choices[0].edits) })
  expect([bound.decisions, bound.findings, bound.notChecked]).toEqual([['a'], undefined, undefined])
})

test('only a text without any set is taken as the candidates, and the library and the command say so', async () => {
  const resources = asYaml(placement(), cluster('a'))

  expect(await schedule({ resources })).toMatchObject({
    decisions: ['a'],
    notChecked: [{ id: 'no-bindings' }],
  })
  expect(checked(resources).notChecked).toMatchObject([{ id: 'no-bindings' }])
})

test('the library gives the remarks that the page shows', async () => {
  const secret = { apiVersion: 'v1', kind: 'Secret', metadata: { name: 's' } }
  const resources = asYaml(
    placement({ tolerations: [{ key: 'a', operator: 'exists' }] }),
    cluster('a'),
    secret,
  )

  const { findings, notChecked } = await schedule({ resources })

  expect(findings).toMatchObject([{ id: 'unknown-operator' }])
  expect(notChecked.map(({ message }) => message).join()).toContain('Secret s')
})

test.each([
  ["managedCluster.metadata.lables['env'] == 'prod'", 'Did you mean `labels`?'],
  ['!has(managedCluster.spec.taint)', 'Did you mean `taints`?'],
  [
    "managedCluster['status'].?clusterClaims.orValue([]).size() > 0 || managedCluster.staus == 1",
    '`status`?',
  ],
  ["managedCluster.status.clusterClaims.exists(c, c.nme == 'a')", 'Did you mean `name`?'],
  ["managedCluster.metadata.labels['tier'] == 'gold'", 'on every cluster'],
  ["managedCluster.metadata.labels['env'] == 'prod'", undefined],
])('the expression %s', (expression, words) => {
  const celSelector = { celExpressions: [expression] }

  const { findings } = explain(
    placement({ predicates: [{ requiredClusterSelector: { celSelector } }] }),
    cluster('a'),
    cluster('b', { labels: { env: 'prod' } }),
  )

  expect(findings).toMatchObject(words ? [{ id: 'cel-fails', message: expect.stringContaining(words) }] : [])
})
