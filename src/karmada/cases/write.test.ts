import { expect, test } from 'vitest'
import { readDocuments } from '../../kube/documents.ts'
import { readFiledCase } from './read.ts'
import { writeCases } from './write.ts'

const file = `# Cases of the shop team.
---
name: "ready"
operation: interpretHealth
desiredObj:
    kind: Widget  # ours
    status:
        ready: 2
output:
    healthy: true # it serves
--- # the second
name: down
operation: InterpretHealth
observedObj: {kind: Widget}

# End.
`.replaceAll('\n', '\r\n')
const cases = readDocuments(file).documents.map((document) => readFiledCase(document, 'a.yaml').testCase)
const [ready, down] = cases

test('cases with no edit give their file again, byte for byte', () => {
  expect(writeCases(cases)).toBe(file)
})

test.each([
  ['a name', { name: 'up' }, '"ready"', '"up"'],
  [
    'an input',
    { samples: { ...ready.samples, observed: ready.samples.observed.replace('2', '3 # more') } },
    'ready: 2',
    'ready: 3 # more',
  ],
  ['an expected value', { expected: 'healthy: false\n' }, 'healthy: true', 'healthy: false'],
])('changing %s changes one line', (_, change, before, after) => {
  expect(writeCases([{ ...ready, ...change }, down])).toBe(file.replace(before, after))
})

test('a new case follows the others in their line endings, with the comments that were typed', () => {
  const added = { ...down, source: undefined, name: 'new', expected: '# Why.\nhealthy: false\n' }
  const lines = [
    '---',
    'name: new',
    'operation: InterpretHealth',
    'observedObj:',
    '  kind: Widget',
    'output:',
    '  # Why.',
    '  healthy: false',
    '',
  ]
  expect(writeCases([...cases, added])).toBe(file + lines.join('\r\n'))
})
