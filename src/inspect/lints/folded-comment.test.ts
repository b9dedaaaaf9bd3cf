import { expect, test } from 'vitest'
import { readCustomizations } from '../../karmada/customization/read.ts'
import { noSamples } from '../../karmada/model.ts'
import { applyEdits } from '../../text/edits.ts'
import { inspectScript, markedText } from '../testing/scripts.ts'

function draftWith(header, lines, newline = '\n') {
  const text = `apiVersion: config.karmada.io/v1alpha1
kind: ResourceInterpreterCustomization
metadata: { name: widget }
spec:
  target: { apiVersion: example.io/v1, kind: Widget }
  customizations:
    replicaResource:
      luaScript: ${header}
${lines.map((line) => line && `        ${line}`).join('\n')}
# the end
`
  return readCustomizations(text.replaceAll('\n', newline)).customizations[0]
}

const findingsOf = async (draft) =>
  (
    await inspectScript({
      operation: 'InterpretReplica',
      script: draft.scripts.InterpretReplica,
      source: draft.source,
      samples: noSamples,
    })
  ).findings
const swallowing = [
  'local n = 1 -- at least',
  'n = n + 1',
  '',
  'function GetReplicas(obj)',
  '  return n',
  'end',
]

test.each([
  ['>', '\n'],
  ['>-', '\n'],
  ['>+ # a note', '\n'],
  ['>', '\r\n'],
  ['', '\n'],
])('a comment swallows the next line under %j with %j', async (header, newline) => {
  const draft = draftWith(header, swallowing, newline)
  const script = draft.scripts.InterpretReplica
  const [finding, ...others] = await findingsOf(draft)

  expect([finding.id, markedText(script, finding.range), others]).toEqual(['folded-comment', 'n = n + 1', []])
  const restored = applyEdits(script, finding.fix.edits)
  expect(restored).toContain('-- at least\nn = n + 1\n')
  expect(await findingsOf({ ...draft, scripts: { InterpretReplica: restored } })).toEqual([])
})

test('a swallowed function is one finding, not also a missing function', async () => {
  const draft = draftWith('>', ['-- always one', 'function GetReplicas(obj) return 1 end'])

  expect((await findingsOf(draft)).map(({ id }) => id)).toEqual(['folded-comment'])
})

test('folding changes a long string', async () => {
  const draft = draftWith('>', ['local text = [[a', 'b]]', 'function GetReplicas(obj) return #text end'])

  expect(await findingsOf(draft)).toMatchObject([
    { id: 'folded-comment', message: expect.stringContaining('spaces') },
  ])
})

test.each([
  ['a literal block', '|', swallowing],
  ['a comment before a blank line', '>', ['-- one', '-- two', '', 'function GetReplicas(obj) return 1 end']],
  ['an indented comment', '>', ['local n = 1', 'function GetReplicas(obj)', '  -- one', '  return n', 'end']],
  ['a block comment', '>', ['--[[ one ]]', 'function GetReplicas(obj) return 1 end']],
  ['dashes in a string', '>', ['local flag = "--all"', 'function GetReplicas(obj) return #flag end']],
])('%s swallows nothing', async (_, header, lines) => {
  expect(await findingsOf(draftWith(header, lines))).toEqual([])
})
