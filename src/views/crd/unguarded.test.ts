import fc from 'fast-check'
import { expect, test } from 'vitest'
import { submit } from '../../crd/submit.ts'
import { objectOf, rules, textAt, widget, widgetCrd, widgetDefinition } from '../../crd/testing/widget.ts'
import { readCases } from '../../karmada/testing/recorded.ts'
import { applyEdits } from '../../text/edits.ts'
import { review } from './review.ts'
import { differences, manner, readBack, spellings } from './testing/spellings.ts'

const reviewOf = (crd) => review({ crd, object: '', old: '' })
const findingsOf = (crd) => reviewOf(crd).findings.filter(({ id }) => id !== 'two-updates')

/** The example must fail on the key and on nothing else, and each edit must end the finding. */
function expectProofAndCure(crd) {
  const [{ id, severity, example, fix, choices = [fix] }, ...others] = findingsOf(crd)
  expect([id, severity, others]).toEqual(['optional-field-unguarded', 'warning', []])
  const errors = review({ crd, ...example }).findings.filter(({ severity }) => severity === 'error')
  expect(errors).toMatchObject([{ message: expect.stringContaining('no such key') }])
  const fixed = choices.map(({ edits }) => applyEdits(crd, edits))
  expect(fixed.flatMap(findingsOf)).toEqual([])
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
  t: { ...text, format: 'duration' },
  tls: objectOf({ version: { ...int, default: 3 }, key: text }),
  limits: objectOf({ cpu: { ...int, default: 1 } }, { default: {} }),
  one: objectOf({ a: int, b: int }, { oneOf: [{ required: ['a'] }, { required: ['b'] }], default: { a: 1 } }),
  ports: { type: 'array', maxItems: 5, items: port, default: [] },
  byName: { type: 'object', maxProperties: 5, additionalProperties: port, default: {} },
}
const specWith = (...entries) =>
  objectOf(fields, { required: ['id', 'gone', 'tier', 'max'], ...rules(...entries) })

const withRule = (rule) => widgetCrd({ spec: specWith(rule) })
const rulesIn = (crds) =>
  crds
    .map((crd) => readBack(crd))
    .map((back) => JSON.parse(JSON.stringify(back).match(/"rule":("(\\.|[^"])*")/)[1]))

test.each([
  ['!has(self.tls.key)', '!(has(self.tls) && has(self.tls.key))'],
  ['!has(self.mode) || self.url.size() >= 1', '!has(self.mode) || (has(self.url) && self.url.size() >= 1)'],
  ['has(self.url) || self.min > 0', 'has(self.url) || (has(self.min) && self.min > 0)'],
  ['!(has(self.mode) && self.min == 0)', '!(has(self.mode) && (!has(self.min) || self.min == 0))'],
  [
    "!has(self.t) || self.t <= duration('1h') || self.on",
    "!has(self.t) || self.t <= duration('1h') || (has(self.on) && self.on)",
  ],
  ['self.ports.exists(p, p.number < 80)', 'self.ports.exists(p, has(p.number) && p.number < 80)'],
  [
    'self.url == oldSelf.url',
    'has(self.url) && has(oldSelf.url) ? self.url == oldSelf.url : has(self.url) == has(oldSelf.url)',
  ],
  [
    '!(self.tls != oldSelf.tls)',
    '!(has(self.tls) && has(oldSelf.tls) ? self.tls != oldSelf.tls : has(self.tls) != has(oldSelf.tls))',
  ],
])('%s says what an absent field means, so it gets a fix', (rule, cure) => {
  expect(rulesIn(expectProofAndCure(withRule(rule)))).toEqual([cure])
  expect(findingsOf(withRule(rule))[0].fix).toBeDefined()
})

test.each([
  ['self.min <= self.max', '!has(self.min) || self.min <= self.max', 'has(self.min) && self.min <= self.max'],
  [
    '!(self.min > self.max)',
    '!(has(self.min) && self.min > self.max)',
    '!(!has(self.min) || self.min > self.max)',
  ],
  [
    "self.mode != 'remote' || size(self.url) > 0",
    "!has(self.mode) || self.mode != 'remote' || (has(self.url) && size(self.url) > 0)",
    "(has(self.mode) && self.mode != 'remote') || (has(self.url) && size(self.url) > 0)",
  ],
  ['self.gone > 0 && self.max > 0', '(!has(self.gone) || self.gone > 0) && self.max > 0'],
  ['self.max / self.min > 1', '!has(self.min) || self.max / self.min > 1'],
  ['quantity(self.url).isInteger()', '!has(self.url) || quantity(self.url).isInteger()'],
  ["url(self.url).getScheme() == 'https'", "!has(self.url) || url(self.url).getScheme() == 'https'"],
  ['self.a__dash__b > 0', '!has(self.a__dash__b) || self.a__dash__b > 0'],
  ['self.tls.version > 1', '!has(self.tls) || self.tls.version > 1'],
  ['!self.on', '!(has(self.on) && self.on)'],
  ['has(self.min) || self.min > 0'],
  [
    '!has(self.min) || self.min >= oldSelf.min',
    '!has(self.min) || !has(oldSelf.min) || self.min >= oldSelf.min',
  ],
  ['self.ports.all(p, p.number > 0)', 'self.ports.all(p, !has(p.number) || p.number > 0)'],
  ["self.byName['web'].name != ''", "!('web' in self.byName) || self.byName['web'].name != ''"],
  [
    'self.byName.all(k, self.byName[k].number > 0)',
    'self.byName.all(k, !has(self.byName[k].number) || self.byName[k].number > 0)',
  ],
  ["self.ports.filter(p, p.name == 'web').all(p, p.number == 80)"],
  [
    'size(self.ports.filter(p, p.number == 80)) < 2',
    'size(self.ports.filter(p, (has(p.number) && p.number == 80))) < 2',
  ],
  ['size(self.ports) < 3 || self.ports[2].number >= 0'],
  [
    "self.tier == 'gold' && self.max > 1000 && self.size == 7 && has(self.on) && self.on ? self.min >= 0 : true",
  ],
  ["!self.tier.startsWith('prod-') || has(self.tls) && self.tls.key != 'a'"],
  ['self.one.a > 0'],
])('%s leaves it open, so it gets choices and no fix', (rule, ...readings) => {
  expect(rulesIn(expectProofAndCure(withRule(rule))).slice(0, readings.length)).toEqual(readings)
  expect(findingsOf(withRule(rule))[0].fix).toBeUndefined()
})

test.each(['self.ports.map(p, p.number).sum() < 9', '(self.max > 0 ? self.min : self.max + 1) > 0'])(
  'no guard is proved for %s, so the finding says what to do',
  (rule) => {
    const [{ fix, choices, message }] = findingsOf(withRule(rule))
    expect([fix, choices]).toEqual([undefined, undefined])
    expect(message).toContain('make it `required`')
  },
)

test('a read that is neither proved safe nor provoked is not checked', () => {
  const { findings, notChecked } = reviewOf(withRule('self.max * 7 != 29694 || self.min > 0'))

  expect(findings).toEqual([])
  expect(notChecked).toMatchObject([{ message: expect.stringContaining('`self.min`') }])
  expect(reviewOf(withRule('!has(self.min) || self.min > 0')).notChecked).toEqual([])
})

test('an edit keeps every answer that was no missing key, and a fix lets in nothing that the rule demands', () => {
  const atom = fc.constantFrom(
    ...['self.a > 0', 'self.b <= 1', 'self.a == self.b', 'self.c / self.b > 0', 'self.on', 'self.c > 0'],
    ...['has(self.a)', 'has(self.b)', 'self.l.all(i, i.n > 0)', 'self.l.exists(i, i.n == self.c)'],
  )
  const { rule } = fc.letrec((tie) => ({
    rule: fc.oneof(
      { maxDepth: 2, depthSize: 'large' },
      atom,
      tie('rule').map((inner) => `!(${inner})`),
      fc.tuple(tie('rule'), fc.constantFrom('||', '&&'), tie('rule')).map((parts) => `(${parts.join(' ')})`),
      fc.tuple(atom, tie('rule'), tie('rule')).map(([test, yes, no]) => `(${test} ? ${yes} : ${no})`),
    ),
  }))
  const number = fc.integer({ min: -1, max: 2 })
  const item = fc.record({ n: number }, { requiredKeys: [] })
  const spec = fc.record(
    { a: number, b: number, c: number, on: fc.boolean(), l: fc.array(item, { maxLength: 2 }) },
    { requiredKeys: ['c'] },
  )
  const l = { type: 'array', maxItems: 5, items: objectOf({ n: int }) }
  const properties = { a: int, b: int, c: int, on: fields.on, l }
  const answerOf = (crd, value) => {
    const [error] = submit({ crd, object: JSON.stringify(widget({ spec: value })), old: '' }).sent[0]
      .admission.errors
    return error ? (/no such key|division by zero/.exec(error.message)?.[0] ?? 'refused') : 'accepted'
  }
  let edited = 0
  const holds = (written, specs) => {
    const crd = widgetCrd({ spec: objectOf(properties, { required: ['c'], ...rules(written) }) })
    const { fix, choices = fix ? [fix] : [] } = findingsOf(crd)[0] ?? {}
    for (const { title, edits } of choices) {
      edited++
      const fixed = applyEdits(crd, edits)
      for (const value of specs) {
        const [before, after] = [answerOf(crd, value), answerOf(fixed, value)]
        expect(after).not.toBe('no such key')
        if (['accepted', 'refused'].includes(before)) expect(after).toBe(before)
        else if (title !== 'Allow it to be absent') expect(after).not.toBe('accepted')
      }
    }
  }
  fc.assert(fc.property(rule, fc.array(spec, { minLength: 12, maxLength: 12 }), holds), {
    seed: 25,
    numRuns: 50,
  })
  expect(edited).toBeGreaterThan(40)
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
    const [fixed] = expectProofAndCure(crd)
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
