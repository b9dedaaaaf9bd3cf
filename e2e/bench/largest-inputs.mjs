import { admit, interpret } from 'rulepad'
import { validate } from 'rulepad/crd'
import { schedule } from 'rulepad/placement'
import { customization } from './inputs.mjs'

const LIMIT = 10 * 2 ** 20 - 1000
const head = 'apiVersion: example.io/v1\nkind: Widget\nmetadata: {name: w}\n'

/** `start`, then as many numbered pieces as fit in the limit, then `end`. */
function filled(start, piece, end = '') {
  const pieces = [start]
  for (let size = start.length, n = 0; size < LIMIT - piece(n).length; n++)
    size += pieces[pieces.push(piece(n)) - 1].length
  return pieces.join('') + end
}

const health = customization('bench', {
  healthInterpretation: 'function InterpretHealth(obj) return true end',
})
const asObject = (observed) => () =>
  interpret({ customizations: health, operation: 'InterpretHealth', observed })
const entry = (n) => `- name: item${n}\n  ready: true\n`
const cluster = (n) =>
  `---\napiVersion: cluster.open-cluster-management.io/v1\nkind: ManagedCluster\nmetadata:\n  name: c${n}\n`
const placement =
  'apiVersion: cluster.open-cluster-management.io/v1beta1\nkind: Placement\nmetadata: {name: p, namespace: a}\nspec: {}\n'
const crd = (properties) => `apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: widgets.example.io}
spec:
  group: example.io
  scope: Cluster
  names: {kind: Widget, plural: widgets}
  versions:
  - name: v1
    served: true
    storage: true
    schema:
      openAPIV3Schema:
        type: object
        properties:
${properties}`
const listSchema =
  '          list: {type: array, items: {type: object, properties: {name: {type: string}, ready: {type: boolean}}}}\n'

/** Each makes its input, and gives the call to time. */
export const largest = {
  'a long list': () => asObject(filled(`${head}list:\n`, entry)),
  'many keys': () => asObject(filled(head, (n) => `k${n}: 1\n`)),
  'numbers in JSON': () =>
    asObject(filled('{"apiVersion":"example.io/v1","kind":"Widget","list":[', () => '1,', '1]}')),
  'empty maps in JSON': () =>
    asObject(filled('{"apiVersion":"example.io/v1","kind":"Widget","list":[', () => '{},', '1]}')),
  'one string': () => asObject(filled(`${head}text: |\n`, (n) => `  line ${n}\n`)),
  'a mistake on the last line': () => asObject(filled(`${head}list:\n`, entry, 'a: b: c\n')),
  'an anchor': () => asObject(filled(`${head}list: &list\n`, entry)),
  'an anchor, just within the limit on tokens': () =>
    asObject(
      filled(
        `${head}list: &list\n${Array.from({ length: 55_000 }, (_, n) => entry(n)).join('')}text: |\n`,
        (n) => `  line ${n}\n`,
      ),
    ),
  'small documents': () => asObject(filled('', () => 'a: 1\n---\n')),
  'small documents with anchors': () => asObject(filled('', () => 'a: &a 1\n---\n')),
  'status items': () => {
    const customizations = customization('bench', {
      statusAggregation: 'function AggregateStatus(obj) return obj end',
    })
    const status = filled('', (n) => `- clusterName: c${n}\n  status: {ready: 1}\n`)
    return () => interpret({ customizations, operation: 'AggregateStatus', desired: head, status })
  },
  'one script': () => {
    const customizations = filled(health, (n) => `        x = ${n}\n`)
    return () => interpret({ customizations, operation: 'InterpretHealth', observed: head })
  },
  'installed customizations': () => {
    const existing = filled(
      '',
      (n) =>
        `---\n${health.replace('bench', `b${n}`).replace('Widget', `K${n}`)}${'        -- a line of a longer script\n'.repeat(8)}`,
    )
    return () => admit({ customization: health, existing })
  },
  'a CRD': () => {
    const text = filled(crd(''), (n) => `          field${n}: {type: string, description: What it is for.}\n`)
    return () => validate({ crd: text, object: head })
  },
  'an object of a CRD': () => {
    const object = filled(`${head}list:\n`, entry)
    return () => validate({ crd: crd(listSchema), object })
  },
  clusters: () => {
    const resources = filled(placement, cluster)
    return () => schedule({ resources, now: '2026-01-01T00:00:00Z' })
  },
}

export async function* largestInputs() {
  const times = []
  for (const [name, prepare] of Object.entries(largest)) {
    const call = prepare()
    const start = performance.now()
    await call()
    times.push({ name, elapsed: performance.now() - start })
  }
  const [{ name, elapsed }] = times.sort((a, b) => b.elapsed - a.elapsed)
  yield {
    name: `slowest of ${times.length} inputs of 10 MiB (${name})`,
    samples: [elapsed],
    unit: ' ms',
    target: 2000,
  }
}
