import { expect, test } from 'vitest'
import { rules, textAt, widget, widgetCrd } from '../crd/testing/widget.ts'
import { asYaml, placement } from '../placement/testing/resources.ts'
import { reviewAllKinds } from './all-kinds.ts'

const crd = widgetCrd({ size: { type: 'integer', ...rules('self > 0') } })
const pod = { apiVersion: 'v1', kind: 'Pod', metadata: { name: 'p' } }

function reviewed(texts) {
  const { findings, ...rest } = reviewAllKinds(Object.entries(texts).map(([path, text]) => ({ path, text })))
  return {
    ...rest,
    marks: findings.map(({ path, id, range }) => `${path} ${id} ${textAt(texts[path], range)}`),
  }
}

test('objects meet their CRD across files, and other kinds and unreadable files are passed over', () => {
  const objects = asYaml(
    pod,
    widget({ size: 1 }),
    widget({ size: -4 }),
    widget({ apiVersion: 'example.io/v2' }),
  )

  expect(reviewed({ objects, crd, values: 'a: 1', chart: 'a: {{ b }' })).toEqual({
    crds: 1,
    objects: 3,
    placements: 0,
    marks: ['objects object-refused -4', 'objects object-refused example.io/v2'],
    notChecked: [],
  })
})

test('the objects of a refused CRD are not checked', () => {
  expect(reviewed({ crd: crd.replace('self > 0', 'slef > 0'), objects: asYaml(widget({})) })).toMatchObject({
    objects: 0,
    marks: ['crd crd-refused slef'],
    notChecked: [{ path: 'objects' }],
  })
})

test('every Placement is judged without any cluster', () => {
  const cel = { requiredClusterSelector: { celSelector: { celExpressions: ['cluster.ready'] } } }
  const hub = asYaml(pod, placement({ clusterSets: ['prod'] }, 'a'), placement({ predicates: [cel] }, 'b'))

  expect(reviewed({ hub })).toMatchObject({ placements: 2, marks: ['hub misconfigured cluster.ready'] })
})

test('a document that is too large is not checked, and the others are', () => {
  const objects = [widget({ list: Array(70_000).fill(1) }), widget({ size: 1 })].map((each) =>
    JSON.stringify(each),
  )

  expect(reviewed({ crd, objects: objects.join('\n') })).toMatchObject({
    objects: 1,
    notChecked: [{ path: 'objects' }],
  })
})
