import fc from 'fast-check'
import { expect, test } from 'vitest'
import { toYaml } from '../kube/to-yaml.ts'
import { review as reviewCrd } from '../views/crd/review.ts'
import { checkCrd } from './acceptance/check-crd.ts'
import { readCrds } from './read-crds.ts'
import { validate } from './testing/server.ts'
import { objectOf, rules, widget, widgetCrd } from './testing/widget.ts'

const crd = widgetCrd({ size: { type: 'integer', ...rules('self % 2 == 1') } })
const withSize = (size) => `${toYaml(widget({}))}size: ${size}\n`
const summary = (errors) => errors.map(({ field, message }) => `${field}: ${message}`)

test('a CRD alone is checked alone', async () => {
  expect(await validate({ crd })).toEqual({ crdErrors: [] })
})

test('integers keep all 64 bits on their way to a rule, and the result is plain JSON', async () => {
  const odd = await validate({ crd, object: withSize('9007199254740993') })
  const even = await validate({ crd, object: withSize('9007199254740994') })

  expect(JSON.parse(JSON.stringify(odd))).toMatchObject({ object: { kind: 'Widget' } })
  expect(even.errors).toHaveLength(1)
})

test('the CRD and the object are picked from files that hold other documents too', async () => {
  const namespace = 'apiVersion: v1\nkind: Namespace\nmetadata: {name: a}\n'
  const broken = crd.replaceAll('Widget', 'Gadget').replace('type: integer', 'type: text')

  const result = await validate({
    crd: [namespace, broken, crd].join('---\n'),
    object: `${namespace}---\n${withSize(1)}`,
  })

  expect(result).toEqual({ object: widget({ size: 1 }), warnings: [] })
})

test('an object as kubectl prints it gives the same result as a clean one', async () => {
  const metadata = {
    name: 'w',
    uid: 'u',
    resourceVersion: '7',
    generation: 2,
    creationTimestamp: '2026-01-01T00:00:00Z',
  }
  const printed = `\uFEFF${toYaml(widget({ metadata, size: 1 })).replaceAll('\n', '\r\n')}`

  expect(await validate({ crd, object: printed, old: printed })).toEqual({
    object: widget({ size: 1 }),
    warnings: [],
  })
})

test.each([
  [{ kind: 'Gadget' }, ['kind: Invalid value: "Gadget": must be Widget']],
  [{ apiVersion: 'example.io/v2' }, ['apiVersion: Invalid value: "example.io/v2": must be example.io/v1']],
  [{ kind: undefined }, ['kind: Required value']],
])('an object of another type is refused: %j', async (type, errors) => {
  expect(summary((await validate({ crd, object: toYaml(widget(type)) })).errors)).toEqual(errors)
})

test('an update may not rename the object', async () => {
  const { errors } = await validate({
    crd,
    object: withSize(1),
    old: toYaml(widget({ metadata: { name: 'other' } })),
  })

  expect(summary(errors)).toEqual(['metadata.name: Invalid value: "w": field is immutable'])
})

test.each([
  [[], "failed rule: self == 'a'"],
  [['self != oldSelf'], 'was b'],
])('a message sees oldSelf only beside a rule that uses it: %j', async (siblings, message) => {
  const entry = { rule: "self == 'a'", messageExpression: "'was ' + oldSelf" }
  const [object, old] = ['c', 'b'].map((mode) => toYaml(widget({ mode })))
  const mode = { type: 'string', maxLength: 5, ...rules(entry, ...siblings) }

  const { errors } = await validate({ crd: widgetCrd({ mode }), object, old })

  expect(summary(errors)).toEqual([`mode: Invalid value: "string": ${message}`])
})

test('in embedded metadata, only rules on the name run', async () => {
  const labels = { type: 'object', additionalProperties: { type: 'string' }, ...rules('false') }
  const metadata = objectOf({ labels, name: { type: 'string', ...rules('false') } })
  const pod = { apiVersion: 'v1', kind: 'Pod', metadata: { name: 'a', labels: { b: 'c' } } }
  const embedding = widgetCrd({ pod: objectOf({ metadata }, { 'x-kubernetes-embedded-resource': true }) })

  const { errors } = await validate({ crd: embedding, object: toYaml(widget({ pod })) })

  expect(errors.map(({ field }) => field)).toEqual(['pod.metadata.name'])
})

test('a generated name stands in for the random one', async () => {
  const { object } = await validate({ crd, object: toYaml(widget({ metadata: { generateName: 'w-' } })) })

  expect(object.metadata).toEqual({ generateName: 'w-', name: 'w-xxxxx' })
})

test('what a conversion webhook would do is not checked here', async () => {
  const definition = readCrds(crd).crds[0].document.value
  const [v1] = definition.spec.versions
  const webhook = {
    clientConfig: { service: { name: 'a', namespace: 'b' } },
    conversionReviewVersions: ['v1'],
  }
  const versions = [
    { ...v1, storage: false },
    { ...v1, name: 'v2' },
  ]
  const spec = { ...definition.spec, versions, conversion: { strategy: 'Webhook', webhook } }

  const { notChecked } = await validate({ crd: toYaml({ ...definition, spec }), object: withSize(1) })

  expect(summary(notChecked)).toEqual([
    expect.stringMatching(/^apiVersion: not checked here: a conversion webhook/),
  ])
})

test('rules stop when one object has used up its cost budget', async () => {
  // Each run costs about 810,000, and the estimate stays low because it takes map keys for empty strings.
  const rule = 'self.all(key, key.contains(key))'
  const map = { type: 'object', maxProperties: 1, additionalProperties: { type: 'integer' }, ...rules(rule) }
  const costly = widgetCrd({ maps: { type: 'array', maxItems: 20, items: map } })
  const maps = Array(20).fill({ ['k'.repeat(9000)]: 1 })

  const { errors } = await validate({ crd: costly, object: JSON.stringify(widget({ maps })) })

  expect(summary(errors)).toEqual([
    'maps[12]: Invalid value: "object": validation failed due to running out of cost budget, no further validation rules will be run',
  ])
})

test.each([
  [{ crd: '' }, 'crdErrors', /empty/],
  [{ crd: 'a: [' }, 'crdErrors', /^crd: line \d/],
  [{ crd: withSize(1) }, 'crdErrors', /no document of kind CustomResourceDefinition/],
  [
    { crd: crd.replace('k8s.io/v1', 'k8s.io/v1beta1') },
    'crdErrors',
    /supported values: "apiextensions.k8s.io\/v1"/,
  ],
  [
    { crd: widgetCrd({ a: { type: 'string', maxLength: '3' } }) },
    'crdErrors',
    /must be a whole number, not a string/,
  ],
  [{ crd: 7 }, 'crdErrors', /expected the text/],
  [{ crd, object: '- 1' }, 'errors', /not a Kubernetes object/],
  [{ crd, object: withSize(1), old: 'a: [' }, 'errors', /^old: line \d/],
  [{ crd, object: withSize(1), old: 'kind: Pod' }, 'errors', /cannot change the kind/],
])('input that cannot be used is a result that names the cause: %#', async (request, key, message) => {
  expect((await validate(request))[key]).toMatchObject([{ message: expect.stringMatching(message) }])
})

test('a CRD is parsed and compiled once, however often the object changes', async () => {
  const before = checkCrd(readCrds(crd).crds[0])

  for (let size = 0; size < 50; size++) await validate({ crd, object: withSize(size) })

  expect(checkCrd(readCrds(crd).crds[0])).toBe(before)
})

async function expectAnAnswer(texts) {
  const result = await validate(texts)
  expect(['crdErrors', 'errors', 'object'].filter((key) => key in result)).toHaveLength(1)
  const review = reviewCrd(texts)
  expect(review.verdict === 'stored').toBe('object' in result)
}

test('any text gets an answer', async () => {
  const spliced = (text) =>
    fc
      .tuple(fc.nat(text.length), fc.nat(20), fc.string({ unit: 'binary', maxLength: 4 }))
      .map(([at, cut, added]) => text.slice(0, at) + added + text.slice(at + cut))
  const like = (text) => fc.oneof(fc.constant(text), spliced(text), fc.string(), fc.json())
  const texts = fc.record({ crd: like(crd), object: like(withSize(1)), old: like(withSize(3)) })

  await fc.assert(fc.asyncProperty(texts, expectAnAnswer), { seed: 7, numRuns: 200 })
})

test('any schema gets an answer for any object', async () => {
  const name = fc.constantFrom('a', 'b', 'metadata', 'kind', '__proto__', 'constructor')
  const { value, schema } = fc.letrec((tie) => ({
    value: fc.oneof(
      { maxDepth: 3 },
      fc.constantFrom(null, true, 0, -1, 1.5, 1e300, '', 'a'),
      fc.array(tie('value'), { maxLength: 3 }),
      fc.dictionary(name, tie('value'), { maxKeys: 3 }),
    ),
    typed: fc.oneof(
      { maxDepth: 3 },
      fc.constantFrom({ type: 'string' }, { type: 'integer' }, { 'x-kubernetes-int-or-string': true }),
      tie('schema').map((items) => ({ type: 'array', maxItems: 3, items })),
      tie('schema').map((additionalProperties) => ({ type: 'object', additionalProperties })),
      fc.dictionary(name, tie('schema'), { maxKeys: 2 }).map((properties) => objectOf(properties)),
    ),
    extra: fc.oneof(
      { arbitrary: fc.constant({}), weight: 3 },
      fc.constantFrom(
        rules('self == oldSelf'),
        rules('size(self) > 1'),
        rules({}),
        { items: [] },
        { multipleOf: 0 },
      ),
      fc
        .constantFrom('embedded-resource', 'preserve-unknown-fields')
        .map((flag) => ({ [`x-kubernetes-${flag}`]: true })),
      fc.dictionary(fc.constantFrom('default', 'enum', 'minimum', 'not', 'items', 'required'), tie('value'), {
        maxKeys: 1,
      }),
    ),
    schema: fc.tuple(tie('typed'), tie('extra')).map(([typed, extra]) => ({ ...typed, ...extra })),
  }))
  const objectText = value.map((a) => JSON.stringify(widget({ a })))
  const texts = fc.record({
    crd: schema.map((a) => widgetCrd({ a })),
    object: objectText,
    old: fc.oneof(fc.constant(''), objectText),
  })

  await fc.assert(fc.asyncProperty(texts, expectAnAnswer), { seed: 7, numRuns: 200 })
})

test('defaults that multiply are refused at a stated size', async () => {
  let schema = objectOf({})
  for (let level = 0; level < 7; level++)
    schema = objectOf({ list: { type: 'array', default: Array(10).fill({}), items: schema } })

  const { errors } = await validate({
    crd: widgetCrd({ spec: schema }),
    object: toYaml(widget({ spec: {} })),
  })

  expect(summary(errors)).toEqual([expect.stringContaining('defaults add more than 1.5 MiB')])
})

test('a pattern that is too large to compile is refused at a stated size', async () => {
  const { crdErrors } = await validate({
    crd: widgetCrd({ a: { type: 'string', pattern: `(${'ab'.repeat(100)}){1000}` } }),
  })

  expect(summary(crdErrors)).toEqual([expect.stringContaining('100,000 characters')])
})

test('the rules of one object share one limit on work that the server does not charge for', async () => {
  const item = { type: 'string', maxLength: 9, ...rules("matches('a', self + '[a-z]{1000}') || true") }
  const names = Array.from({ length: 5000 }, (_, index) => `n${index}`)

  const { notChecked } = await validate({
    crd: widgetCrd({ names: { type: 'array', maxItems: 5000, items: item } }),
    object: toYaml(widget({ names })),
  })

  expect(notChecked).toMatchObject([{ message: expect.stringContaining('20 million steps') }])
})

test('a request over 3 MiB is refused, and whether etcd takes one over 1.5 MiB is not checked', async () => {
  const sized = (length) => ({
    crd: widgetCrd({ a: { type: 'string' } }),
    object: JSON.stringify(widget({ a: 'x'.repeat(length) })),
  })

  expect(summary((await validate(sized(3_200_000))).errors)).toEqual([
    '<nil>: Request entity too large: limit is 3145728',
  ])
  expect(summary((await validate(sized(1_700_000))).notChecked)).toEqual([expect.stringContaining('etcd')])
})
