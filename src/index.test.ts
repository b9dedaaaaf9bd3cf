import { readFileSync } from 'node:fs'
import fc from 'fast-check'
import { expect, test } from 'vitest'
import { widgetCrd } from './crd/testing/widget.ts'
import * as mainExports from './index.ts'
import { readDocuments } from './kube/documents.ts'
import { isObject, withIn } from './kube/json.ts'
import * as crdExports from './views/crd/library.ts'
import * as placementExports from './views/placement/library.ts'

const library = { ...mainExports, ...crdExports, ...placementExports }
const example = (path) => readFileSync(new URL(`./examples/${path}.yaml`, import.meta.url), 'utf8')
const [customizations, desired, observed, status, cases] = [
  'customizations',
  'desired',
  'observed',
  'status',
  'testdata/interprethealth-test',
].map((name) => example(`karmada/widget/${name}`))
const anything = { type: 'object', 'x-kubernetes-preserve-unknown-fields': true }
const crd = widgetCrd({ spec: anything, status: anything })
const deployment = JSON.stringify({
  apiVersion: 'apps/v1',
  kind: 'Deployment',
  metadata: { name: 'd', namespace: 'n', generation: 1 },
  spec: {
    replicas: 2,
    template: { spec: { containers: [{ name: 'c', resources: { requests: { cpu: 1 } } }] } },
  },
  status: { observedGeneration: 1, conditions: [{ type: 'Ready', status: 'True' }] },
})
const fleet = {
  placement: { type: 'Divided', weights: { a: 1, b: 2 } },
  propagateDeps: true,
  steps: [
    { report: { cluster: 'a', status: { readyReplicas: 1 } } },
    { editTemplate: { spec: { replicas: 3 } } },
  ],
}

/** Sound requests for each export, and how many mutations of them there is time for. */
const requests = {
  interpret: [
    120,
    { customizations, operation: 'AggregateStatus', desired, status },
    ...['AggregateStatus', 'InterpretReplica', 'InterpretStatus'].map((operation) => ({
      customizations: '',
      chain: true,
      operation,
      desired: deployment,
      status,
      release: '1.12',
    })),
  ],
  inspect: [20, { customizations, operation: 'InterpretHealth', observed, crd }],
  review: [
    12,
    { customizations, samples: observed, crd, cases },
    { crd: example('crd/immutable-field/crd') },
  ],
  compare: [
    10,
    { before: customizations, after: customizations.replace('==', '~='), samples: observed, crd, cases },
  ],
  describe: [6, { customizations, samples: observed, crd, cases }],
  propagate: [
    60,
    { customizations, crd, template: desired, ...fleet },
    { customizations: '', template: deployment, ...fleet },
  ],
  render: [
    40,
    {
      resources: ['desired', 'policies', 'customizations']
        .map((name) => example(`karmada/regional-overrides/${name}`))
        .join('---\n'),
    },
  ],
  admit: [40, { customization: customizations, existing: customizations }],
  scaffold: [60, { object: observed, crd }, { object: deployment }],
  validate: [
    80,
    Object.fromEntries(
      ['crd', 'object', 'old'].map((name) => [name, example(`crd/immutable-field/${name}`)]),
    ),
  ],
  schedule: [60, { resources: example('placement/steady-outweighs/resources'), now: '2026-03-10T12:00:00Z' }],
}

const odd = [
  undefined,
  null,
  '',
  'x',
  -1,
  0.5,
  1e21,
  true,
  [],
  [null],
  [[]],
  {},
  { toString: 'x' },
  [{ toString: 'x' }],
  { length: 1 },
  JSON.parse('{"__proto__": {"a": 1}}'),
]

function* pathsIn(value, parent = []) {
  if (parent.length > 0) yield parent
  const members = Array.isArray(value) ? value.entries() : isObject(value) ? Object.entries(value) : []
  for (const [key, member] of members) yield* pathsIn(member, [...parent, key])
}

/** Puts `value` at one place of a request or of a document in one of its texts. */
function mutated(request, [field, place, value]) {
  const key = Object.keys(request)[field % Object.keys(request).length]
  const isText = typeof request[key] === 'string'
  const whole = isText
    ? readDocuments(request[key]).documents.map((document) => document.value)
    : request[key]
  const paths = [...pathsIn(whole)]
  if (paths.length === 0 || place % 10 === 0) return { ...request, [key]: value }
  if (isText && place % 10 === 1)
    return { ...request, [key]: request[key].slice(0, place % request[key].length) }
  const changed = withIn(whole, paths[place % paths.length], value)
  return { ...request, [key]: isText ? changed.map((each) => JSON.stringify(each)).join('\n---\n') : changed }
}

test.each(Object.keys(library))('%s answers any request with plain JSON, and never throws', async (name) => {
  const [runs, ...sound] = requests[name]
  const answers = async (request) => {
    expect(JSON.stringify(await library[name](request))).toMatch(/^\{/)
  }
  for (const request of odd) await answers(request)
  const mutation = fc.tuple(fc.nat(), fc.noBias(fc.nat()), fc.constantFrom(...odd))
  await fc.assert(
    fc.asyncProperty(
      fc.constantFrom(...sound),
      fc.array(mutation, { minLength: 1, maxLength: 2 }),
      (request, mutations) => answers(mutations.reduce(mutated, request)),
    ),
    {
      seed: Number(process.env.SEED ?? 21),
      numRuns: runs * Number(process.env.TIMES ?? 1),
      endOnFailure: true,
    },
  )
})

test('scaffold reads a status that shadows toString', async () => {
  const object =
    'apiVersion: a.io/v1\nkind: A\nmetadata: {name: a}\nstatus: {observedGeneration: {toString: x}}'
  await expect(library.scaffold({ object })).resolves.toBeTypeOf('object')
})
