import { expect, onTestFinished, test, vi } from 'vitest'
import { draftOf } from '../customization/testing/drafts.ts'
import { noSamples } from '../model.ts'
import { recordCase, unusedName } from './record.ts'
import { runCases } from './run.ts'
import { writeCases } from './write.ts'

const widget = (rest) => `apiVersion: example.io/v1\nkind: Widget\n${rest}\n`
const health = (rest, healthy) =>
  recordCase('case', 'InterpretHealth', { ...noSamples, observed: widget(rest) }, { healthy })
const draft = draftOf('widget', {
  InterpretHealth: `function InterpretHealth(obj)
  if obj.status.ready then
    return true
  end
  return false
end`,
  InterpretReplica: 'function GetReplicas(obj) return 2 end',
  ReviseReplica: 'function ReviseReplica(obj, count) obj.size = count; obj.at = os.time(); return obj end',
})
const verdictOf = (testCase) => runCases([testCase], draft).verdicts[0]

test('each case gets its verdict, in order', () => {
  const cases = [
    health('status: {ready: true}', true),
    health('status: {ready: true}', false),
    health('', true),
  ]

  expect(runCases(cases, draft).verdicts).toMatchObject([
    { status: 'passed' },
    { status: 'differs', expected: 'healthy: false\n', actual: 'healthy: true\n' },
    { status: 'error', line: 2 },
  ])
})

test('coverage adds up over the cases of an operation', () => {
  const [ready, unready] = [health('status: {ready: true}', true), health('status: {}', false)]

  expect(runCases([ready], draft).coverage.InterpretHealth.missed).toEqual([5])
  expect(runCases([ready, unready], draft).coverage.InterpretHealth.missed).toEqual([])
  expect(runCases([ready], draft).coverage.InterpretReplica).toBeUndefined()
})

test('accepting a result keeps the exclusions, and the case then passes', () => {
  const samples = { ...noSamples, desired: widget(''), replicas: 3 }
  const testCase = recordCase('case', 'ReviseReplica', samples, {
    revised: { kind: 'Widget', at: '{{EXCLUDE}}' },
  })

  const { accepted } = verdictOf(testCase)

  expect(accepted).toContain('at: "{{EXCLUDE}}"')
  expect(verdictOf({ ...testCase, expected: accepted })).toEqual({ status: 'passed' })
})

test('a recorded case passes, and holds only what its operation takes', () => {
  const samples = { desired: '', observed: widget(''), status: 'clusterName: a', replicas: 3 }

  const testCase = recordCase('case', 'InterpretReplica', samples, { replica: 2, requires: null })

  expect(testCase).toMatchObject({
    samples: { ...noSamples, desired: widget('') },
    expected: 'replica: 2\nrequires: none\n',
  })
  expect(verdictOf(testCase)).toEqual({ status: 'passed' })
  expect(verdictOf({ ...testCase, expected: 'requires: null' })).toMatchObject({
    note: expect.stringContaining('never matches'),
    accepted: 'requires: none\n',
  })
})

test.each([
  [{ operation: 'Retain' }, 'Retain has no script'],
  [{ expected: 'healthy: [' }, 'cannot be read'],
  [{ expected: 'true' }, 'must be one map'],
  [{ samples: noSamples }, 'needs the observed object'],
  [{ samples: { ...noSamples, observed: 'apiVersion: example.io/v1\nkind: Gadget' } }, "object's kind"],
])('a case changed by %j cannot run', (change, words) => {
  expect(verdictOf({ ...health('status: {}', false), ...change })).toEqual({
    status: 'error',
    message: expect.stringContaining(words),
  })
})

test('a case that expects nothing passes, and is offered its result', () => {
  expect(verdictOf({ ...health('status: {}', true), expected: '' })).toEqual({
    status: 'passed',
    accepted: 'healthy: false\n',
  })
})

test("after a timeout, the operation's other cases are not run", () => {
  const looping = draftOf('widget', { InterpretHealth: 'while true do end' })

  const { verdicts } = runCases([health('', true), health('', true)], looping)

  expect(verdicts.map(({ message }) => message)).toEqual([
    expect.stringContaining('deadline'),
    expect.stringContaining('Not run'),
  ])
})

test("metadata is not type-checked, as in Karmada's suite", () => {
  const testCase = health('metadata: {annotations: {generation: 1}}\nstatus: {}', false)
  expect(verdictOf(testCase)).toEqual({ status: 'passed' })
  expect(writeCases([testCase])).toContain('\n      generation: 1\n')
})

test('a taken name gets a number', () => {
  expect(unusedName('case', [{ name: 'case' }, { name: 'case 2' }])).toBe('case 3')
})

test('cases that the time does not allow are said not to have run', () => {
  let now = 0
  const clock = vi.spyOn(performance, 'now').mockImplementation(() => (now += 10))
  onTestFinished(() => clock.mockRestore())

  const { verdicts } = runCases(Array(500).fill(health('status: {ready: true}', true)), draft)

  expect(verdicts).toHaveLength(500)
  expect(verdicts[0]).toEqual({ status: 'passed' })
  expect(verdicts[499]).toMatchObject({ status: 'error', notRun: true })
})

test('a case kept from a finding passes only once that finding was looked for and is gone', () => {
  const kept = { ...health('status: {ready: true}', true), withoutFinding: 'global-leak' }
  const finding = { id: 'global-leak', operation: 'InterpretHealth', message: 'It leaks.' }
  const verdict = (findings, notChecked = []) => runCases([kept], draft, { findings, notChecked }).verdicts[0]

  expect(verdict([finding])).toMatchObject({ status: 'error', message: 'It leaks.', finding: 'global-leak' })
  expect(verdict([], [{ ...finding, id: 'probes-skipped' }])).toMatchObject({ notRun: true })
  expect(
    verdict([
      { ...finding, operation: 'Retain' },
      { ...finding, id: 'other' },
    ]).status,
  ).toBe('passed')
})

test.each([
  ['a misspelt id', 'global-leek', {}, { message: expect.stringContaining('Did you mean `global-leak`?') }],
  ['a finding of the CRD, without one', 'pruned-field', {}, { notRun: true }],
  [
    'a script that was not probed',
    'field-wiped',
    { notChecked: [{ id: 'not-probed', operation: 'InterpretHealth' }] },
    { notRun: true },
  ],
  [
    'a finding of a fleet that did not run',
    'replicas-mismatch',
    { notChecked: [{ id: 'fleet-not-run' }] },
    { notRun: true },
  ],
  ['a finding of the CRD, with one', 'pruned-field', { hasSchema: true }, { status: 'passed' }],
])(
  'a case kept from a finding is green only if the finding could have been found: %s',
  (_, withoutFinding, review, verdict) => {
    const kept = { ...health('status: {ready: true}', true), withoutFinding }
    expect(runCases([kept], draft, { findings: [], notChecked: [], ...review }).verdicts).toMatchObject([
      verdict,
    ])
  },
)
