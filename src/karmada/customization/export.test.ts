import fc from 'fast-check'
import { expect, test } from 'vitest'
import { parse } from 'yaml'
import { exportDraft, writeCustomizations } from './export.ts'
import { readCustomizations, toDraft } from './read.ts'
import { draftOf, healthy, manifest } from './testing/drafts.ts'

const imported = (text) => toDraft(readCustomizations(text).customizations[0])

test('scripts are blocks, in the order of the operations, and unset ones are left out', () => {
  const draft = draftOf('widget', { InterpretHealth: healthy, InterpretStatus: '', Retain: 'x = 1' })

  expect(exportDraft(draft)).toBe(
    manifest(`retention:
  luaScript: |-
    x = 1
healthInterpretation:
  luaScript: |
    function InterpretHealth(obj)
      return true
    end`),
  )
})

test.each(['\tx = 1\n', '\n  x = 1\n\n', 'x = 1  \n  ', 'x = "é😀"\n \n'])(
  '%j is still a block',
  (script) => {
    const text = exportDraft(draftOf('a', { Retain: script }))
    expect(text).toContain('luaScript: |')
    expect(imported(text).scripts.Retain).toBe(script)
  },
)

test('without scripts, the required `customizations` is an empty map', () => {
  expect(parse(exportDraft(draftOf('a', {}))).spec.customizations).toEqual({})
})

test('what the server set goes, and what the author set stays', () => {
  const fromCluster = manifest('retention:\n  luaScript: "a = 1\\n"').replace(
    '  name: widget',
    `  annotations:
    kubectl.kubernetes.io/last-applied-configuration: '{}'
    owner: "yes"
  creationTimestamp: "2025-03-01T08:00:00Z"
  deletionGracePeriodSeconds: 0
  deletionTimestamp: "2025-03-02T08:00:00Z"
  generation: 3
  labels: {team: shop}
  managedFields: [{manager: kubectl}]
  name: widget
  resourceVersion: "12"
  uid: 6b1c`,
  )

  expect(parse(exportDraft(imported(fromCluster)), { version: '1.1' }).metadata).toEqual({
    name: 'widget',
    labels: { team: 'shop' },
    annotations: { owner: 'yes' },
  })
})

const commented = `# Owned by the shop team.
apiVersion: config.karmada.io/v1alpha1
kind: ResourceInterpreterCustomization
metadata:
  name: widget # one per kind
  labels:
    # for the dashboard
    team: shop
spec:
  target:
    apiVersion: example.io/v1
    kind: Widget
  customizations:
    # Failover reads this.
    healthInterpretation:
      luaScript: | # keep it short
        x = 1
        # not a comment
    # The member picks the address.
    retention:
      luaScript: |
        y = 2
# The end.
`

test('an unchanged file comes back as it was, comments and order included', () => {
  expect(exportDraft(imported(commented))).toBe(commented)
  const odd = `\uFEFF# licence\n---\n${commented.replace(/^ +/gm, '$&$&')}\n---\n`.replaceAll('\n', '\r\n')
  expect(exportDraft(imported(odd))).toBe(odd)
})

test('comments stay through edits, even that of an operation that is unset', () => {
  const text = exportDraft({
    ...imported(commented),
    name: 'renamed',
    scripts: { InterpretHealth: 'z = 3\n' },
  })

  expect(text).toContain('name: renamed # one per kind\n')
  expect(text).toContain(
    'luaScript: | # keep it short\n        z = 3\n    # The member picks the address.\n# The end.\n',
  )
  expect(text).not.toContain('retention')
})

test('an edit to a folded script changes one line', () => {
  const text = manifest('retention:\n  luaScript: >\n    a = 1\n    b = 2\n      c = 3')
  const scripts = { Retain: imported(text).scripts.Retain.replace('2', '5') }
  expect(exportDraft({ ...imported(text), scripts })).toBe(text.replace('b = 2', 'b = 5'))
})

test('a script of white space alone is unset', () => {
  expect(exportDraft(draftOf('a', { Retain: ' \n' }))).not.toContain('retention')
})

test("a List's item keeps the comments above it and after its last field", () => {
  const item = manifest('retention:\n  luaScript: a = 1 # beside\n# below').trimEnd().replaceAll('\n', '\n  ')
  const list = `items:\n# first\n- ${item}\n# second\n- ${item}\n# after\nkind: List\n`
  const comments = readCustomizations(list).customizations.map((each) =>
    exportDraft(toDraft(each)).match(/# \w+/g),
  )
  expect(comments).toEqual([
    ['# first', '# beside', '# below'],
    ['# second', '# beside', '# below', '# after'],
  ])
})

const asItem = (text) => `- ${text.trimEnd().replaceAll('\n', '\n  ')}\n`

test.each(['a = 1', '&shared a = 1'])(
  'a comment above a List stays with an item whose script is %s',
  (script) => {
    const item = manifest(`retention:\n  luaScript: ${script}`)
    const list = `# Licence.\n---\n# Ours.\napiVersion: v1\nkind: List\nitems:\n# First.\n${asItem(item)}`
    expect(exportDraft(imported(list))).toBe(`# Licence.\n# Ours.\n# First.\n${item}`)
  },
)

test('a script that two customizations share is edited for both, or not at all', () => {
  const items = ['&h |\n    a = 1', '*h # shared'].map((script) =>
    manifest(`retention:\n  luaScript: ${script}`),
  )
  const list = `apiVersion: v1\nkind: List\nitems:\n${items.map(asItem).join('')}`
  const edited = { ...imported(list), scripts: { Retain: 'a = 2\n' } }

  expect(writeCustomizations(list, [edited, edited])).toEqual({ text: list.replace('a = 1', 'a = 2') })
  expect(writeCustomizations(list, [edited])).toEqual({ refusal: expect.stringContaining('*h') })
  expect(writeCustomizations(list, [undefined, edited])).toEqual({ refusal: expect.stringContaining('*h') })
})

test('comments stay in place when what the server set goes, and its quoted scripts become blocks', () => {
  const authored = manifest(
    'retention:\n  luaScript: |\n    a = 1\n# healthInterpretation:\n#   luaScript: x',
  ).replace('  name: widget', '  # a note\n  name: widget')
  const stored = authored.replace('# a note', '# a note\n  uid: 6b1c').replace(/\|\n.*/, '"a = 1\\n"')
  expect(exportDraft(imported(stored))).toBe(authored)
  expect(exportDraft(imported(JSON.stringify(parse(stored))))).toBe(authored.replace(/^ *#.*\n/gm, ''))
})

test('any script, name and target survive export and import unchanged', () => {
  const awkward = fc.constantFrom(
    ...['\n', '\n', ' ', '  ', '\t', '\r', '#', '---', '...', ': ', '|', '"', '\\', 'end', '{{ a }}'],
    ...['\0', '\x7f', '\x85', '\xa0', '\u2028', '\u3000', '\ufeff', '“', '😀'],
  )
  const spacing = fc.constantFrom('\n', ' ', '\t', 'x')
  const text = fc
    .oneof(...[awkward, spacing, 'binary'].map((unit) => fc.string({ unit, minLength: 1 })))
    .filter((each) => each.trim() !== '')
  fc.assert(
    fc.property(text, text, text, fc.constantFrom(undefined, commented), (first, second, name, source) => {
      const draft = draftOf(
        name,
        { Retain: first, InterpretHealth: second },
        { apiVersion: name, kind: first },
      )
      expect(imported(exportDraft({ ...draft, source }))).toMatchObject(draft)
    }),
    { seed: 5, numRuns: 300 },
  )
})
