import fc from 'fast-check'
import { expect, test } from 'vitest'
import { documented } from './guides/documented.ts'
import { interpret } from './interpret.ts'
import { operationNames, operations } from './operations.ts'
import { runScript } from './run.ts'
import { requestOf } from './testing/recorded.ts'
import { liveWidget, widget, widgetItems } from './testing/widget.ts'

const seeded = { seed: 1, numRuns: 500 }

function workingRequest(operation) {
  const request = requestOf({ operation, script: documented[operation].template })
  const desired = operation === 'Retain' ? JSON.stringify(widget) : undefined
  return { ...request, desired, observed: JSON.stringify(liveWidget), status: JSON.stringify(widgetItems) }
}

const expectOneAnswer = ({ results, error }) => expect(typeof error === 'string').toBe(results === undefined)

const yamlLike = fc.string({
  unit: fc.constantFrom(
    ...'{}[],-"\'&*!|>#\n\t ',
    ': ',
    '---\n',
    'kind',
    'List',
    'items',
    'metadata',
    'status',
    '__proto__',
  ),
})

test('any value in any input gives results or an error', async () => {
  const inputs = fc.constantFrom('customizations', 'operation', 'desired', 'observed', 'status', 'replicas')
  const values = fc.oneof(
    yamlLike,
    fc.json(),
    fc.string({ unit: 'binary' }),
    fc.anything({ withBigInt: true }),
  )
  await fc.assert(
    fc.asyncProperty(fc.constantFrom(...operationNames), inputs, values, async (operation, input, value) => {
      expectOneAnswer(await interpret({ ...workingRequest(operation), [input]: value }))
    }),
    seeded,
  )
})

test.each([undefined, null, 'text', [], {}])('the request %j gives an error', async (request) => {
  expect(await interpret(request)).toMatchObject({
    stage: 'input',
    error: expect.stringContaining('`operation`'),
  })
})

const { value: kubernetesLike } = fc.letrec((tie) => ({
  value: fc.oneof(
    { maxDepth: 5 },
    fc.jsonValue({ maxDepth: 0 }),
    fc.array(tie('value'), { maxLength: 2 }),
    fc.dictionary(
      fc.constantFrom(
        ...'spec containers volumes projected sources resources limits resourceRequest cpu name'.split(' '),
        ...'kind apiVersion labelSelector matchExpressions values nodeClaim * __proto__ constructor'.split(
          ' ',
        ),
      ),
      tie('value'),
      { maxKeys: 3 },
    ),
  ),
}))

test('any value that a script returns, or passes to kube, gives results or an error', () => {
  const returned = fc.constantFrom(
    'obj.spec',
    '1, obj.spec',
    '{obj.spec}',
    '1, kube.accuratePodRequirements(obj)',
    'kube.getPodDependencies(obj, nil)',
    '{kube.resourceAdd(obj.spec)}',
  )
  fc.assert(
    fc.property(
      fc.constantFrom(...operationNames),
      returned,
      kubernetesLike,
      (operation, expression, spec) => {
        const script = `local kube = require("kube") function ${operations[operation].luaFunction}(obj) return ${expression} end`
        const { results, error } = runScript(operation, script, { desired: { ...widget, spec } })
        expectOneAnswer({ results, error: error?.message })
      },
    ),
    { ...seeded, numRuns: 2000 },
  )
})

test('an object without nulls or empty values passes through a script unchanged', () => {
  const key = fc.oneof(fc.string({ unit: 'grapheme' }), fc.constantFrom('__proto__', 'constructor', '0'))
  const { value } = fc.letrec((tie) => ({
    value: fc.oneof(
      { maxDepth: 3 },
      fc.oneof(key, fc.boolean(), fc.double({ noNaN: true, noDefaultInfinity: true })),
      fc.array(tie('value'), { minLength: 1, maxLength: 3 }),
      fc.dictionary(key, tie('value'), { minKeys: 1, maxKeys: 3 }),
    ),
  }))
  fc.assert(
    fc.property(value, (spec) => {
      const text = JSON.stringify({ ...widget, spec })
      const desired = JSON.parse(text)

      const { results } = runScript('Retain', 'function Retain(obj) return obj end', { desired })

      expect(results.retained).toEqual(JSON.parse(text))
    }),
    seeded,
  )
})

test('a failure names its customization and line, and keeps what was printed', async () => {
  const script = 'function InterpretHealth(obj)\n  print("checking", obj.kind)\n  return "yes"\nend'

  expect(await interpret(requestOf({ operation: 'InterpretHealth', script }))).toMatchObject({
    error: 'result type 3 is not bool',
    customization: 'case',
    line: 3,
    output: 'checking\tWidget\n',
  })
})

test('"rule is not enabled" comes with the reason', async () => {
  const request = workingRequest('InterpretHealth')

  const otherVersion = await interpret({ ...request, observed: 'apiVersion: example.io/v2\nkind: Widget' })
  const unset = await interpret({ ...request, operation: 'InterpretStatus' })

  expect(otherVersion.hint).toContain('apiVersion is `example.io/v2`')
  expect(unset.hint).toContain('statusReflection')
})

test('a file past the size limit is refused', async () => {
  const { error } = await interpret({
    ...workingRequest('AggregateStatus'),
    status: ' '.repeat(11 * 2 ** 20),
  })

  expect(error).toMatch(/^fail to get status items: .*10 MiB/)
})
