import { readFileSync } from 'node:fs'
import { describe, expect, test } from 'vitest'
import { objectOf, rules, textAt, widget, widgetCrd } from '../../crd/testing/widget.ts'
import { toYaml } from '../../kube/to-yaml.ts'
import { isError } from '../../text/diagnostic.ts'
import { applyEdits } from '../../text/edits.ts'
import { validate } from './library.ts'
import { review as reviewCrd } from './review.ts'

const review = (crd, object?, old?) =>
  reviewCrd({ crd, object: object ? toYaml(widget(object)) : '', old: old ? toYaml(widget(old)) : '' })
const rowsOf = (result) => result.tables.flatMap(({ rows }) => rows)
const example = (path) => readFileSync(new URL(`../../examples/crd/${path}`, import.meta.url), 'utf8')

describe('marks', () => {
  const port = objectOf(
    { name: { type: 'string' }, number: { type: 'integer', maximum: 9, ...rules('self > 0') } },
    { required: ['name'] },
  )
  const crd = widgetCrd({ ports: { type: 'array', maxItems: 5, items: port } })

  test.each([
    [{ name: 'a', number: -7 }, '-7', 'self > 0'],
    [{ name: 'a', number: 77 }, '77', '9'],
    [{ number: 1 }, 'number', 'name'],
  ])('an error is marked in the object and leads to its cause: %j', (item, marked, cause) => {
    const object = toYaml(widget({ ports: [item] }))

    const finding = reviewCrd({ crd, object, old: '' }).findings.find(({ cause }) => cause)

    expect([textAt(object, finding.range), textAt(crd, finding.cause.range)]).toEqual([marked, cause])
  })

  test('a compile error is marked inside the rule, also when that is folded over lines', () => {
    const folded = widgetCrd({ spec: objectOf({ min: { type: 'integer' } }, rules('RULE')) }).replace(
      /^( *- )rule: RULE/m,
      (_, lead) =>
        `${lead}rule: >-\n${' '.repeat(lead.length + 2)}self.min > 0 &&\n${' '.repeat(lead.length + 2)}self.mni < 9`,
    )

    const { verdict, findings } = review(folded)

    expect([verdict, textAt(folded, findings[0].range)]).toEqual(['crd-refused', '.mni'])
  })

  test.each([
    ['crd', crd.replace('maximum', 'maximun'), '', crd],
    [
      'object',
      crd,
      '{"apiVersion": "example.io/v1", "kind": "Widget", "prots": []}',
      '{"apiVersion": "example.io/v1", "kind": "Widget", "ports": []}',
    ],
  ])('a misspelt field in the %s has a fix', (input, crd, object, corrected) => {
    const texts = { crd, object, old: '' }

    const { fix } = reviewCrd(texts).findings.find(({ id }) => id === 'unknown-field')

    expect(applyEdits(texts[input], fix.edits)).toBe(corrected)
  })
})

describe('the rule table', () => {
  const crd = widgetCrd({
    sizes: { type: 'array', maxItems: 5, items: { type: 'integer', ...rules('self > 0') } },
    mode: { type: 'string', maxLength: 5, ...rules('self == oldSelf') },
  })

  test.each([
    [undefined, undefined, [/^not-run.*no object/, /^not-run.*no object/]],
    [{ sizes: [1, 0, 2], mode: 'a' }, undefined, [/^failed 1 of 3 values/, /^not-run.*only on updates/]],
    [{ sizes: [1] }, undefined, [/^passed/, /^not-run.*no value here/]],
    [{ sizes: [0], mode: 'a' }, { sizes: [0] }, [/^forgiven.*unchanged/, /^not-run.*no old value/]],
    [{ sizes: ['x'], mode: 'a' }, undefined, [/^not-run.*schema errors/, /^not-run.*schema errors/]],
  ])('says what became of each rule: %j after %j', (object, old, outcomes) => {
    const rows = rowsOf(review(crd, object, old))

    expect(rows.map(({ path }) => path)).toEqual(['sizes[*]', 'mode'])
    expect(rows.map(({ status, why }) => `${status} ${why}`)).toEqual(
      outcomes.map((outcome) => expect.stringMatching(outcome)),
    )
  })

  test('says which release a rule is waiting for', () => {
    const tooNew = widgetCrd({
      a: { type: 'array', items: { type: 'integer' }, ...rules('self.distinct() == self') },
    })

    expect(rowsOf(review(tooNew))).toMatchObject([
      { status: 'refused', why: expect.stringContaining('Kubernetes 1.35') },
    ])
  })

  test.each([
    [{ rule: "self != ''" }, '1.25'],
    [{ rule: "self != ''", reason: 'FieldValueForbidden' }, '1.28'],
    [{ rule: 'isQuantity(self)' }, '1.29'],
    [{ rule: 'self.nope()' }, undefined],
  ])('names the oldest release for %j', (entry, release) => {
    const [table] = review(widgetCrd({ a: { type: 'string', ...rules(entry) } })).tables

    expect(table.oldestRelease?.release).toBe(release)
  })
})

describe('a rule that costs too much', () => {
  const strings = { type: 'array', items: { type: 'string' } }
  const several = (count, schema) =>
    Object.fromEntries(Array.from({ length: count }, (_, i) => [`f${i}`, schema]))
  const adviceFor = (crd) =>
    review(crd).tables[0].totalAdvice ??
    rowsOf(review(crd))
      .flatMap(({ costs }) => costs)
      .find(({ advice }) => advice).advice
  const dear = {
    type: 'array',
    maxItems: 1_300_000,
    items: { type: 'integer' },
    ...rules('self.all(x, x > 0 && x < 9)'),
  }

  test.each([
    [example('costly-rule/crd.yaml'), 'spec.routes[*].host has no maxLength.'],
    [
      widgetCrd({ a: { ...strings, ...rules("self.all(s, s.matches('^a+$'))") } }),
      'a has no maxItems and a[*] has no maxLength.',
    ],
    [
      widgetCrd({
        a: {
          type: 'object',
          additionalProperties: { type: 'string', maxLength: 99, ...rules("self.matches('^a+$')") },
        },
      }),
      'a has no maxProperties.',
    ],
    [
      example('costly-rule/crd.yaml').replace('maxItems: 100', 'maxItems: 5000'),
      'spec.routes[*].host has no maxLength.',
    ],
    [widgetCrd({ a: { ...dear, maxItems: 2_000_000 } }), 'No limit is missing.'],
    [widgetCrd(several(11, dear)), 'No limit is missing.'],
    [widgetCrd(several(12, { ...dear, maxItems: 1_428_000 })), 'No limit is missing.'],
    [
      widgetCrd(several(12, { ...dear, maxItems: undefined })),
      'f0 has no maxItems, f1 has no maxItems and likewise 10 more.',
    ],
  ])('gets the largest limits that fit: %#', (crd, text) => {
    const advice = adviceFor(crd)

    expect(advice.text).toBe(text)
    expect(advice.fixes).not.toEqual([])
    for (const { edits } of advice.fixes) {
      const oneMore = edits.map((edit) => ({
        ...edit,
        text: edit.text.replace(/\d+/, (limit) => `${Number(limit) + 1}`),
      }))
      expect(review(applyEdits(crd, edits)).verdict).toBe('crd-accepted')
      expect(review(applyEdits(crd, oneMore)).verdict).toBe('crd-refused')
    }
  })

  test('gets no fix when no limit would help', () => {
    const crd = widgetCrd({
      a: { type: 'integer', ...rules({ rule: 'self > 0', messageExpression: "'is ' + string(self)" }) },
    })

    expect(adviceFor(crd)).toEqual({
      text: expect.stringContaining('the expression has to change'),
      fixes: [],
    })
  })
})

describe('examples', () => {
  const [crd, object] = [example('cluster-queue/crd.yaml'), example('cluster-queue/object.yaml')]

  test('the ClusterQueue is stored pruned and defaulted', () => {
    const changes = reviewCrd({ crd, object, old: '' }).stored[0].diff.filter(
      ({ change }) => change !== 'same',
    )

    expect(changes.map(({ change, text }) => `${change} ${text.trim()}`)).toEqual([
      'removed priority: high',
      'added preemption:',
      'added reclaimWithinCohort: Never',
      'added borrowWithinCohort: Never',
    ])
  })

  test.each([
    [/ {2}cohort:.*\n/, '', 'needs a cohort'],
    ['name: nvidia.com/gpu', 'name: cpu', 'must list the covered resources'],
    ['priority: high', 'preemption: {borrowWithinCohort: LowerPriority}', 'needs reclaimWithinCohort'],
    ['on-demand', 'On_Demand', 'should match'],
  ])('the ClusterQueue is refused when %s becomes "%s"', (from, to, message) => {
    const { findings } = reviewCrd({ crd, object: object.replace(from, to), old: '' })

    expect(findings.filter(({ severity }) => severity === 'error')).toMatchObject([
      { message: expect.stringContaining(message) },
    ])
  })

  test('the Volume may grow but not change its class', () => {
    const [crd, object, old] = ['crd', 'object', 'old'].map((name) => example(`immutable-field/${name}.yaml`))

    expect(rowsOf(reviewCrd({ crd, object, old })).map(({ status }) => status)).toEqual([
      'passed',
      'failed',
      'passed',
    ])
  })
})

describe('several documents', () => {
  const crd = widgetCrd({ size: { type: 'integer', default: 9, ...rules('self > 0', 'self >= oldSelf') } })
  const sized = (sizes) =>
    Object.entries(sizes)
      .map(([name, size]) => toYaml(widget({ metadata: { name }, size })))
      .join('---\n')

  test('every object is checked, and an error names its object', async () => {
    const texts = { crd, object: sized({ a: 1, b: 0, c: 2 }), old: '' }

    const result = reviewCrd(texts)

    expect(result).toMatchObject({
      verdict: 'refused',
      counts: { objects: 3, refusedObjects: 1 },
      findings: [{ object: 'Widget b', range: { start: { line: 11 } } }],
      stored: [{ title: 'Widget a' }, { title: 'Widget c' }],
    })
    expect(rowsOf(result)[0]).toMatchObject({ status: 'failed', why: '1 of 3 values' })
    expect((await validate(texts)).errors).toMatchObject([{ object: 'Widget b', field: 'size' }])
  })

  test('objects pair with old objects by name', () => {
    const { findings } = reviewCrd({ crd, object: sized({ a: 2, b: 2, c: 1 }), old: sized({ b: 3, a: 1 }) })

    expect(findings).toMatchObject([
      { object: 'Widget b', message: expect.stringContaining('oldSelf') },
      {
        severity: 'warning',
        message: expect.stringContaining('Widget c here, so it is checked as a create'),
      },
    ])
  })

  test('a document of another kind is said to be not checked', () => {
    const object = `${sized({ a: 1 })}---\napiVersion: v1\nkind: Namespace\nmetadata: {name: shop}\n`

    expect(reviewCrd({ crd, object, old: '' }).notChecked).toMatchObject([
      { id: 'document-unused', message: expect.stringContaining('Namespace shop') },
    ])
  })

  test.each([
    ['a misspelt kind', crd.replace('CustomResourceDefinition', 'CustomResourceDefinitoin'), 'wrong-kind'],
    ['the same name', crd.replace('self > 0', 'self > 5'), 'duplicate-resource'],
    ['an object', sized({ a: 1 }), 'document-unused'],
  ])('a second document in the CRD pane with %s is named', async (_, second, id) => {
    const texts = { crd: `${crd}---\n${second}`, object: '', old: '' }

    const { findings, notChecked } = reviewCrd(texts)

    expect([...findings, ...notChecked].map((each) => each.id)).toEqual([id])
    expect(await validate(texts)).not.toEqual({ crdErrors: [] })
  })

  test('a CRD that no object uses is checked too', () => {
    const broken = crd.replaceAll('idget', 'heel').replace('self > 0', 'self >')

    expect(reviewCrd({ crd: `${crd}---\n${broken}`, object: sized({ a: 1 }), old: '' })).toMatchObject({
      verdict: 'crd-refused',
      counts: { crds: 2, refusedCrds: 1, objects: 1 },
    })
  })
})

describe('the request', () => {
  const growing = objectOf(
    { count: { type: 'integer', ...rules('self >= oldSelf') } },
    { required: ['count'] },
  )
  const crd = widgetCrd({ spec: growing, status: growing }, { subresources: { status: {} } })
  const [object, old] = [1, 2].map((count) =>
    toYaml(widget({ spec: { count: 3 - count }, status: { count } })),
  )

  test.each([
    ['create', 'stored', ['not-run', 'not-run']],
    [undefined, 'stored', ['passed', 'not-run']],
    ['status', 'refused', ['not-run', 'failed']],
  ])('%s runs only the rules on what it writes, and says what it ignores', (request, verdict, statuses) => {
    const result = reviewCrd({ crd, object, old, request })

    expect([result.verdict, rowsOf(result).map(({ status }) => status)]).toEqual([verdict, statuses])
    expect(result.findings.map(({ id }) => id)).toContain('ignored-part')
  })

  test('a status update needs the subresource', () => {
    const { findings } = reviewCrd({
      crd: widgetCrd({ spec: growing, status: growing }),
      object,
      old,
      request: 'status',
    })

    expect(findings.filter(isError)).toMatchObject([
      { message: expect.stringContaining('no status subresource') },
    ])
  })

  test('a misspelt field in the old object is named, with a fix', () => {
    const slip = old.replace('spec:', 'sepc:')

    const finding = reviewCrd({ crd, object, old: slip }).findings.find(({ place }) => place === 'old')

    expect([finding.severity, applyEdits(slip, finding.fix.edits)]).toEqual(['warning', old])
  })

  test.each([
    ['of another group', old.replace('example.io', 'other.io')],
    ['of an unknown version', old.replace('/v1', '/v7')],
    ['missing', ''],
  ])('an old object that is %s is not used', (_, old) => {
    const { verdict, findings } = reviewCrd({ crd, object, old, request: 'update' })

    expect([verdict, findings.filter(isError)]).toMatchObject([
      'unreadable',
      [{ id: 'unusable-old-object', place: 'old' }],
    ])
  })

  test.each([
    [
      'is of another name, in a status update',
      { old: old.replace('name: w', 'name: v'), request: 'status' },
      'error',
    ],
    ['has a text for its spec', { old: toYaml(widget({ spec: 'hello' })) }, 'warning'],
    ['has a list for its spec', { old: toYaml(widget({ spec: [1] })) }, 'warning'],
    ['is only a comment', { old: '# to do\n' }, 'warning'],
    ['is one too many', { old: `${old}---\n${old.replace('name: w', 'name: v')}` }, 'warning'],
  ])('an old object that %s is never green', async (_, texts, severity) => {
    const { findings } = reviewCrd({ crd, object, ...texts })

    expect(findings[0]).toMatchObject({ id: 'unusable-old-object', place: 'old', severity })
    const answer = await validate({ crd, object, ...texts })
    expect(JSON.stringify(answer.errors ?? answer.findings)).toContain(
      JSON.stringify(findings[0].message).slice(1, -1),
    )
  })

  test('a status update for another namespace is refused', () => {
    const [here, there] = ['a', 'b'].map((namespace) =>
      toYaml(widget({ metadata: { name: 'w', namespace } })),
    )

    const { verdict } = reviewCrd({
      crd: crd.replace('Cluster', 'Namespaced'),
      object: here,
      old: there,
      request: 'status',
    })

    expect(verdict).toBe('unreadable')
  })

  test('the library names a misspelt field in the old object too', async () => {
    const { findings } = await validate({ crd, object, old: old.replace('spec:', 'sepc:') })

    expect(findings[0]).toMatchObject({ id: 'unknown-field', place: 'old' })
  })
})

test.each([
  ["'%e'.format([1.5])", { notChecked: [{ message: expect.stringContaining('messageExpression') }] }],
  ['self.name', { notChecked: [], findings: [{ id: 'object-refused' }, { id: 'message-fallback' }] }],
])('the messageExpression %s does not fall back silently', (messageExpression, expected) => {
  const spec = objectOf({ name: { type: 'string' } }, rules({ rule: 'false', messageExpression }))

  expect(review(widgetCrd({ spec }), { spec: {} })).toMatchObject(expected)
})

test('past the limit on work, the CRD that is used comes first and the rest is not checked', () => {
  const large = (name) =>
    widgetCrd({ a: { type: 'string', description: 'x'.repeat(1_300_000) } }).replaceAll('idget', name)
  const crd = [
    large('heel'),
    large('and'),
    large('ave'),
    widgetCrd({ list: { type: 'array', items: { type: 'integer' } } }),
  ].join('---\n')
  const holding = (count) => JSON.stringify(widget({ list: Array(count).fill(1) }))

  expect(reviewCrd({ crd, object: holding(1), old: '' })).toMatchObject({
    counts: { crds: 3, objects: 1 },
    notChecked: [{ message: expect.stringContaining('waves.example.io') }],
  })
  expect(reviewCrd({ crd, object: holding(100_000), old: '' }).findings).toMatchObject([
    { id: 'input-limit', place: 'object' },
  ])
})

test('a refusal at the root is not headed <nil>', () => {
  const size = { type: 'integer', ...rules('self > 0') }

  const { findings } = review(widgetCrd({ size }), { size: 'big' })

  expect(findings.map(({ field }) => field)).toEqual([undefined, 'size'])
})
