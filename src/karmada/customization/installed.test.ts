import { expect, test } from 'vitest'
import { readInstalled } from './installed.ts'

const item = `- apiVersion: config.karmada.io/v1alpha1
  kind: ResourceInterpreterCustomization
  metadata: {name: rival}
  spec:
    customizations:
      retention: {luaScript: "--"}
    target: {apiVersion: example.io/v1, kind: Widget}
`
const list = `apiVersion: v1\nitems:\n${item}${item.replace('rival', 'second')}kind: List\n`

test('a whole List is known, an empty one too', () => {
  expect(readInstalled(list).drafts).toHaveLength(2)
  expect(readInstalled('apiVersion: v1\nitems: []\nkind: List\n').drafts).toEqual([])
})

test('a List that is cut anywhere is not known', () => {
  for (let end = 0; end < list.trimEnd().length; end++)
    expect(readInstalled(list.slice(0, end)).drafts).toBeUndefined()
})

test.each([
  'error: the server doesn\'t have a resource type "resourceinterpretercustomizations"',
  'Error from server (Forbidden): nothing here',
  'No resources found',
  'apiVersion: apps/v1\nkind: Deployment\nmetadata: {name: a}',
  `${list}metadata: {continue: abc}`,
  `kind: List\nitems:\n${item.slice(0, item.indexOf('    target'))}`,
])('what is not the list gets an error: %s', (text) => {
  const { drafts, diagnostics } = readInstalled(text)
  expect([drafts, diagnostics[0].severity]).toEqual([undefined, 'error'])
})

test('comments alone say nothing', () => {
  expect(readInstalled('# to do\n')).toEqual({ diagnostics: [], notChecked: [] })
})
