import { expect, test } from 'vitest'
import { objectOf, rules, widgetCrd } from '../../crd/testing/widget.ts'
import { readCases } from '../../karmada/testing/recorded.ts'
import { applyEdits } from '../../text/edits.ts'
import { review } from './review.ts'

const bypassesOf = (crd) =>
  review({ crd, object: '', old: '' }).findings.filter(({ severity }) => severity !== 'info')

for (const { name, crd, finding } of readCases(new URL('./recorded/two-updates.jsonl', import.meta.url)))
  test(name, () => expect(bypassesOf(crd).map(({ id }) => id)).toEqual(finding ? ['two-updates'] : []))

const text = { type: 'string', maxLength: 20 }
const fixed = (schema) => ({ ...schema, ...rules('self == oldSelf') })
const mapList = (items) => ({
  type: 'array',
  maxItems: 5,
  'x-kubernetes-list-type': 'map',
  'x-kubernetes-list-map-keys': ['name'],
  items,
})
const crdWith = (spec, field = 'spec') => widgetCrd({ [field]: spec }, { subresources: { status: {} } })

test.each([
  ['spec.size', objectOf({ size: { type: 'integer', ...rules('self >= oldSelf') } })],
  ['spec.disk', objectOf({ disk: objectOf({ class: fixed(text) }, { required: ['class'] }) })],
  ['spec.tls', objectOf({ tls: fixed(objectOf({ key: text, ca: text })) })],
  ['spec.tags', objectOf({ tags: fixed({ type: 'array', maxItems: 3, items: text }) })],
  [
    'spec.zone',
    objectOf({ zone: text }, rules('!has(self.zone) || !has(oldSelf.zone) || self.zone == oldSelf.zone')),
  ],
  [
    'spec.ports[0].mode',
    objectOf({ ports: mapList(objectOf({ name: text, mode: fixed(text) }, { required: ['name'] })) }),
  ],
  ['status.id', objectOf({ id: fixed(text) }), 'status'],
])('removing %s gets around its rule, until that is forbidden', (path, schema, field) => {
  const crd = crdWith(schema, field)
  const [{ id, message, example, fix, choices }, ...others] = bypassesOf(crd)

  expect([id, fix, others]).toEqual(['two-updates', undefined, []])
  expect(message).toContain(`\`${path}\``)
  expect(review({ crd, ...example }).verdict).toBe('stored')
  const mended = applyEdits(crd, choices[0].edits)
  expect(review({ crd: mended, ...example }).verdict).toBe('refused')
  expect(bypassesOf(mended)).toEqual([])
})

test.each([
  ['required', objectOf({ zone: fixed(text) }, { required: ['zone'] })],
  ['defaulted', objectOf({ zone: fixed({ ...text, default: 'a' }) })],
  ['compared by its parent', fixed(objectOf({ zone: text }))],
  ['set once', objectOf({ zone: fixed(text) }, rules('!has(oldSelf.zone) || has(self.zone)'))],
  [
    'part of an item that leaves whole',
    objectOf({ ports: mapList(objectOf({ name: text, mode: fixed(text) }, { required: ['name', 'mode'] })) }),
  ],
  [
    'meant to move in steps',
    objectOf({ n: { type: 'integer', ...rules('self <= oldSelf + 1') } }, { required: ['n'] }),
  ],
])('a field that is %s draws no warning', (_, schema) => {
  expect(bypassesOf(crdWith(schema))).toEqual([])
})
