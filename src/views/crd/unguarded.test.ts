import fc from 'fast-check'
import { expect, test } from 'vitest'
import { objectOf, rules, textAt, widgetCrd, widgetDefinition } from '../../crd/testing/widget.ts'
import { readCases } from '../../karmada/testing/recorded.ts'
import { applyEdits } from '../../text/edits.ts'
import { review } from './review.ts'
import { differences, manner, readBack, spellings } from './testing/spellings.ts'

const findingsOf = (crd) => review({ crd, object: '', old: '' }).findings

/** The example must fail on the key and on nothing else, and the fix must end the finding. */
function expectProofAndCure(crd) {
  const [{ id, severity, example, fix }, ...others] = findingsOf(crd)
  expect([id, severity, others]).toEqual(['optional-field-unguarded', 'warning', []])
  const errors = review({ crd, ...example }).findings.filter(({ severity }) => severity === 'error')
  expect(errors).toMatchObject([{ message: expect.stringContaining('no such key') }])
  const fixed = applyEdits(crd, fix.edits)
  expect(findingsOf(fixed)).toEqual([])
  return fixed
}

for (const { name, crd, finding } of readCases(new URL('./recorded/unguarded.jsonl', import.meta.url))) {
  test(name, () => {
    if (finding) expectProofAndCure(crd)
    else expect(findingsOf(crd)).toEqual([])
  })
}

const [int, text] = [{ type: 'integer' }, { type: 'string', maxLength: 20 }]
const port = objectOf({ name: text, number: int }, { required: ['name'] })
const fields = {
  id: { ...text, pattern: '^v[0-9]+$' },
  min: int,
  max: int,
  size: { ...int, default: 1 },
  gone: { ...int, nullable: true },
  mode: { ...text, enum: ['a', 'b', 'remote'] },
  tier: text,
  url: text,
  on: { type: 'boolean' },
  'a-b': int,
  tls: objectOf({ version: { ...int, default: 3 }, key: text }),
  limits: objectOf({ cpu: { ...int, default: 1 } }, { default: {} }),
  one: objectOf({ a: int, b: int }, { oneOf: [{ required: ['a'] }, { required: ['b'] }], default: { a: 1 } }),
  ports: { type: 'array', maxItems: 5, items: port, default: [] },
  byName: { type: 'object', maxProperties: 5, additionalProperties: port, default: {} },
}
const specWith = (...entries) =>
  objectOf(fields, { required: ['id', 'gone', 'tier', 'max'], ...rules(...entries) })

test.each([
  ['self.min <= self.max', '!has(self.min) || self.min <= self.max'],
  ['self.gone > 0 && self.max > 0', '(!has(self.gone) || self.gone > 0) && self.max > 0'],
  ['self.a__dash__b > 0', '!has(self.a__dash__b) || self.a__dash__b > 0'],
  ['self.tls.version > 1', '!has(self.tls) || self.tls.version > 1'],
  ['!has(self.tls.key)', '!(has(self.tls) && has(self.tls.key))'],
  ['!self.on', '!(has(self.on) ? self.on : false)'],
  ['has(self.min) || self.min > 0'],
  [
    "self.mode != 'remote' || size(self.url) > 0",
    "(has(self.mode) ? self.mode : '') != 'remote' || size(has(self.url) ? self.url : '') > 0",
  ],
  ['self.url == oldSelf.url', "(has(self.url) ? self.url : '') == (has(oldSelf.url) ? oldSelf.url : '')"],
  [
    '!has(self.min) || self.min >= oldSelf.min',
    '!has(self.min) || self.min >= (has(oldSelf.min) ? oldSelf.min : 0)',
  ],
  ['self.ports.all(p, p.number > 0)', 'self.ports.all(p, !has(p.number) || p.number > 0)'],
  ["self.byName['web'].name != ''", "!('web' in self.byName) || self.byName['web'].name != ''"],
  [
    'self.byName.all(k, self.byName[k].number > 0)',
    'self.byName.all(k, !has(self.byName[k].number) || self.byName[k].number > 0)',
  ],
  ["self.ports.filter(p, p.name == 'web').all(p, p.number == 80)"],
  ['self.ports.map(p, p.number).sum() < 9'],
  ['size(self.ports) < 3 || self.ports[2].number > 0'],
  [
    "self.tier == 'gold' && self.max > 1000 && self.size == 7 && has(self.on) && self.on ? self.min > 0 : true",
  ],
  ["!self.tier.startsWith('prod-') || has(self.tls) && self.tls.key != ''"],
  ['self.one.a > 0'],
])('%s fails on a valid object', (rule, cure) => {
  const fixed = expectProofAndCure(widgetCrd({ spec: specWith(rule) }))

  if (cure) expect(readBack(fixed)).toEqual(readBack(widgetCrd({ spec: specWith(cure) })))
})

test.each([
  'self.size <= self.max && self.limits.cpu > 0',
  'self.min > 0 || !has(self.min)',
  'self.min > 0 && has(self.min)',
  'has(self.tls) ? self.tls.version > 1 : true',
  "self.?tls.key.orValue('') != 'a'",
  'has(self.min) == has(self.url) && (!has(self.url) || self.min > 0)',
  "!('web' in self.byName) || self.byName.web.name != ''",
  "self.byName.all(k, self.byName[k].name != '')",
  'self.ports.filter(p, has(p.number)).all(p, p.number > 0)',
  'has(self.one.b) || self.one.a > 0',
  "!has(self.mode) || self.mode != 'impossible' || self.min > 0",
])('%s cannot', (rule) => {
  expect(findingsOf(widgetCrd({ spec: specWith(rule) }))).toEqual([])
})

test('a field that another rule asks for is only a remark, marked where it is read', () => {
  const crd = widgetCrd({ spec: specWith('has(self.min)', '0 < self.min') })

  expect(findingsOf(crd).map(({ severity, range }) => [severity, textAt(crd, range)])).toEqual([
    ['info', 'self.min'],
  ])
})

test.each([
  [
    'an item of a map list',
    {
      ports: {
        type: 'array',
        maxItems: 5,
        'x-kubernetes-list-type': 'map',
        'x-kubernetes-list-map-keys': ['name'],
        items: { ...port, ...rules('self.number == oldSelf.number') },
      },
    },
  ],
  [
    'a map value',
    { byName: { ...fields.byName, additionalProperties: { ...port, ...rules('self.number > 0') } } },
  ],
  ['the status', { status: { ...port, ...rules('self.number > 0') } }],
])('a rule on %s is reached', (_, properties) => {
  expectProofAndCure(widgetCrd(properties, { subresources: { status: {} } }))
})

test('at the root, the name is always there and spec is not', () => {
  const crdWith = (rule) => {
    const definition = widgetDefinition('Namespaced', { spec: port })
    Object.assign(definition.spec.versions[0].schema.openAPIV3Schema, rules(rule))
    return JSON.stringify(definition)
  }

  expect(findingsOf(crdWith("self.metadata.name != 'a'"))).toEqual([])
  expectProofAndCure(crdWith('self.metadata.name == self.spec.name'))
})

test('the fix changes the rule and nothing else', () => {
  const holds = (rule, write) => {
    const crd = write(widgetDefinition('Cluster', { spec: { ...port, ...rules({ rule, message: 'no' }) } }))
    const fixed = expectProofAndCure(crd)
    expect(manner(fixed)).toEqual(manner(crd))
    expect(differences(readBack(crd), readBack(fixed))).toEqual([
      [expect.stringMatching(/0\.rule$/), expect.any(String)],
    ])
  }
  const written = fc.constantFrom(
    'self.number > 0',
    "self.name != 'a' ||\n  self.number > 0\n",
    'self.number > 0 // "up"',
  )
  fc.assert(fc.property(written, spellings, holds), { seed: 17, numRuns: 30 })
})
