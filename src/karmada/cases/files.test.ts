import { strFromU8, unzipSync } from 'fflate'
import { expect, test } from 'vitest'
import { readDocuments } from '../../kube/documents.ts'
import { draftOf } from '../customization/testing/drafts.ts'
import { noSamples } from '../model.ts'
import { repositoryFiles } from './layout.ts'
import { isTestCase, readCase } from './read.ts'
import { writeCases } from './write.ts'
import { repositoryZip } from './zip.ts'

const read = (text) => readDocuments(text).documents.map(readCase)

const file = `name: "no: clusters"
description: Nothing has been scheduled.
operation: AggregateStatus
desiredObj:
  kind: Widget
statusItems: []
output:
  aggregatedStatus:
    kind: Widget
---
name: scaled
operation: ReviseReplica
desiredObj:
  kind: Widget
inputReplicas: 3
`
const cases = read(file).map(({ testCase }) => testCase)

test('a file is written back as it was read', () => {
  expect(cases[1]).toEqual({
    name: 'scaled',
    operation: 'ReviseReplica',
    samples: { ...noSamples, desired: 'kind: Widget\n', replicas: 3 },
    expected: '',
  })
  expect(writeCases(cases)).toBe(file)
})

test('names have any case, and a lone object lands in the input that its operation takes', () => {
  const [{ testCase }] = read('Name: a\nOperation: interprethealth\ndesiredobj: {kind: Widget}')
  expect(testCase).toMatchObject({ name: 'a', operation: 'InterpretHealth', samples: { desired: '' } })
  expect(testCase.samples.observed).toContain('kind: Widget')
})

test('absent status items stay absent, since the script then gets nil', () => {
  expect(writeCases([{ ...cases[0], samples: { ...cases[0].samples, status: '' } }])).not.toContain(
    'statusItems',
  )
})

test('text that cannot be read is written as a string rather than lost', () => {
  expect(writeCases([{ ...cases[1], expected: 'revised: [oops' }])).toContain('output: "revised: [oops"')
})

test.each([
  ['operation: Health', 'needs an operation'],
  ['operation: Retain\ndesiredObj: {kind: A}', 'takes both'],
  ['operation: InterpretHealth\ndesiredObj: {kind: A}\nobservedObj: {kind: A}', 'exactly one'],
  ['operation: InterpretHealth\nobservedObj: {spec: 1}', 'an object with a kind'],
  ['operation: ReviseReplica\ndesiredObj: {kind: A}\ninputReplicas: 1.5', 'a whole number'],
  [
    'operation: AggregateStatus\ndesiredObj: {kind: A}\nstatusItems: [{applied: "true"}]',
    'statusItems[0].applied',
  ],
])('%j is refused', (text, words) => {
  expect(read(text)).toMatchObject([
    { diagnostics: [{ severity: 'error', message: expect.stringContaining(words) }] },
  ])
})

test('a misspelt `output` is pointed out', () => {
  const [{ diagnostics }] = read(
    'operation: InterpretHealth\nobservedObj: {kind: A}\noutputs: {healthy: true}',
  )
  expect(diagnostics).toMatchObject([{ id: 'unknown-field', message: expect.stringContaining('`output`') }])
})

test('an object with an `operation` field is no test case', () => {
  expect(isTestCase({ operation: 'Retain' })).toBe(true)
  expect(isTestCase({ kind: 'Application', operation: { sync: {} } })).toBe(false)
})

test("the zip has the layout of Karmada's repository", () => {
  const files = unzipSync(repositoryZip(draftOf('widget'), cases))

  expect(Object.keys(files)).toEqual([
    'example.io/v1/Widget/customizations.yaml',
    'example.io/v1/Widget/testdata/revisereplica-test.yaml',
    'example.io/v1/Widget/testdata/aggregatestatus-test.yaml',
  ])
  expect(strFromU8(files['example.io/v1/Widget/testdata/revisereplica-test.yaml'])).toBe(
    writeCases([cases[1]]),
  )
})

test.each([
  ['v1', 'Pod', 'core/v1/Pod'],
  ['../..', '/a\\b', '__/__/_a_b'],
  ['', '', 'core/_/_'],
])('the target %j %j is kept in %s', (apiVersion, kind, folder) => {
  expect(Object.keys(repositoryFiles(draftOf('a', {}, { apiVersion, kind }), []))).toEqual([
    `${folder}/customizations.yaml`,
  ])
})
