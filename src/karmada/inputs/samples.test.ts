import { describe, expect, test } from 'vitest'
import { noSamples } from '../model.ts'
import { targetMismatch } from '../target.ts'
import { readObject } from './object.ts'
import { readSamples } from './samples.ts'
import { holdsStatusItems, readStatusItems } from './status-items.ts'

const widget = { apiVersion: 'example.io/v1', kind: 'Widget' }
const text = JSON.stringify(widget)

describe('an object', () => {
  test.each([text, `[${text}]`, `{"apiVersion": "v1", "kind": "List", "items": [${text}]}`])(
    'is read from %s',
    (file) => {
      expect(readObject(file)).toEqual({ object: widget, diagnostics: [] })
    },
  )

  test.each([
    ['kind: A\n---\nkind: B', 'several-objects', 3],
    ['- kind: A\n- kind: B', 'several-objects', 2],
    ['spec: {}', 'not-an-object', 1],
    ['kind: A\napiVersion: a/b/c', 'not-an-object', 2],
    ['kind: A\nmetadata:\n  labels:\n    release: 2', 'field-type', 4],
  ])('is refused, with the place: %j', (file, id, line) => {
    expect(readObject(file)).toMatchObject({
      diagnostics: [{ id, severity: 'error', range: { start: { line } } }],
    })
  })

  test("may have a number as a label where Karmada's test files may", () => {
    const { object } = readObject('kind: A\nmetadata: {labels: {release: 2}}', { checkMetadata: false })

    expect(object.metadata).toEqual({ labels: { release: 2 } })
  })

  test('is told which of apiVersion and kind differs from the target', () => {
    expect(targetMismatch(widget, { ...widget, kind: 'widget' }).message).toMatch(
      /^The object's kind is `widget`/,
    )
    expect(targetMismatch(widget, { kind: 'Widget' }).message).toMatch(/^The object's apiVersion is empty/)
    expect(
      targetMismatch({ apiVersion: '/v1', kind: 'Pod' }, { apiVersion: 'v1', kind: 'Pod' }),
    ).toBeUndefined()
  })
})

describe('status items', () => {
  const list = [{ clusterName: 'east', applied: false, health: '', status: {} }]
  const binding = {
    apiVersion: 'work.karmada.io/v1alpha2',
    kind: 'ResourceBinding',
    status: { aggregatedStatus: list },
  }

  test.each([
    ['a document', list[0]],
    ['a list', list],
    ['a binding', binding],
    ['a cluster binding', { ...binding, kind: 'ClusterResourceBinding' }],
    ["a binding's status", { status: binding.status }],
    ["a test case's field", { statusItems: list }],
  ])('are read from %s, without false and empty values', (_, value) => {
    expect([value].flat().every(holdsStatusItems)).toBe(true)
    expect(readStatusItems(JSON.stringify(value))).toEqual({
      items: [{ clusterName: 'east', status: {} }],
      diagnostics: [],
    })
  })

  test('an item whose own status has an aggregatedStatus stays one item', () => {
    const item = { clusterName: 'east', status: { aggregatedStatus: [{ clusterName: 'inner' }] } }

    expect(readStatusItems(JSON.stringify(item)).items).toEqual([item])
  })

  test('two bindings are not merged', () => {
    const { diagnostics } = readStatusItems(JSON.stringify({ kind: 'List', items: [binding, binding] }))

    expect(diagnostics).toMatchObject([{ id: 'several-objects' }])
  })

  test('a field that Karmada drops draws a warning, with the right name', () => {
    const { items, diagnostics } = readStatusItems('- clusterName: east\n  staus: {ready: 1}')

    expect(items).toEqual([{ clusterName: 'east' }])
    expect(diagnostics).toMatchObject([
      { severity: 'warning', range: { start: { line: 2 } }, fix: { edits: [{ text: 'status' }] } },
    ])
  })
})

describe('the samples of an operation', () => {
  test('inputs that it does not take are not read', () => {
    const samples = { desired: '[', observed: text, status: '[', replicas: 0.5 }

    expect(readSamples('InterpretHealth', samples)).toEqual({ args: { observed: widget }, problems: [] })
  })

  test('the other object stands in for a blank one, except in Retain', () => {
    const samples = { ...noSamples, desired: text }

    expect(readSamples('InterpretHealth', samples).args).toEqual({ observed: widget })
    expect(readSamples('Retain', samples)).toMatchObject({
      problems: [{ id: 'missing-input', input: 'observed' }],
    })
  })

  test('blank status text gives nil items, and an empty list gives none', () => {
    const itemsOf = (status) =>
      readSamples('AggregateStatus', { ...noSamples, desired: text, status }).args.items

    expect([itemsOf(' \n'), itemsOf('[]')]).toEqual([undefined, []])
  })

  test('a fractional replica count is a problem of that input', () => {
    const { args, problems } = readSamples('ReviseReplica', { ...noSamples, desired: text, replicas: 1.5 })

    expect(args).toBeUndefined()
    expect(problems).toMatchObject([{ input: 'replicas' }])
  })
})

test.each([readObject, readStatusItems])('%o refuses more than 500,000 maps and lists', (read) => {
  const { diagnostics } = read(`{"kind": "A", "status": [${'{},'.repeat(500_000)}{}]}`)

  expect(diagnostics).toMatchObject([{ id: 'input-limit', message: expect.stringContaining('500,000') }])
})

test('more status items than a binding could hold are refused', () => {
  const read = (count) =>
    readSamples('AggregateStatus', {
      ...noSamples,
      desired: 'kind: Widget',
      status: `[${Array(count).fill('{}')}]`,
    })
  expect(read(100_000).args.items).toHaveLength(100_000)
  expect(read(100_001).problems).toMatchObject([{ id: 'input-limit', input: 'status' }])
})
