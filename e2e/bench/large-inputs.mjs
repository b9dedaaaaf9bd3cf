import { readFileSync } from 'node:fs'
import { documents, range, target } from './inputs.mjs'
import { focusFirstLine, openWorkspace, panelOf, repeat, settled, timeKey } from './site.mjs'
import { keyAt } from './typing.mjs'

async function timeKeys(page, selector, keyOf) {
  const samples = await repeat(21, async (index) => {
    await page.waitForTimeout(300)
    return timeKey(page, keyOf(index), selector)
  })
  await page.close()
  return samples
}

/** 1.4 MB. Set CRD and OBJECT to files to measure a real one instead; OBJECT's first line must end in a number. */
function largeCrd() {
  if (process.env.CRD)
    return { crd: readFileSync(process.env.CRD, 'utf8'), object: readFileSync(process.env.OBJECT, 'utf8') }
  const fields = (count, schema) => Object.fromEntries(range(count).map((n) => [`field${n}`, schema()]))
  const leaf = () => ({ type: 'integer', description: 'How many there are. '.repeat(12) })
  const group = () => ({
    type: 'object',
    properties: fields(40, leaf),
    'x-kubernetes-validations': [{ rule: '!has(self.field0) || self.field0 >= 0' }],
  })
  const openAPIV3Schema = {
    type: 'object',
    properties: { size: leaf(), spec: { type: 'object', properties: fields(93, group) } },
  }
  const crd = {
    apiVersion: 'apiextensions.k8s.io/v1',
    kind: 'CustomResourceDefinition',
    metadata: { name: 'widgets.example.io' },
    spec: {
      group: 'example.io',
      scope: 'Cluster',
      names: { kind: 'Widget', plural: 'widgets' },
      versions: [{ name: 'v1', served: true, storage: true, schema: { openAPIV3Schema } }],
    },
  }
  const object = {
    size: 1,
    ...target,
    metadata: { name: 'bench' },
    spec: fields(3, () => fields(5, () => 1)),
  }
  return { crd: documents([crd]), object: documents([object]) }
}

async function crdObjectEdit(bench) {
  const page = await openWorkspace(bench, { view: 'crd', ...largeCrd(), old: '' })
  await page.getByRole('button', { name: /unchanged lines/ }).click()
  await focusFirstLine(page, 'crd/object')
  await page.waitForTimeout(3000)
  return timeKeys(page, panelOf('result'), keyAt)
}

async function placementClock(bench) {
  const group = 'cluster.open-cluster-management.io'
  const now = Date.UTC(2026, 0, 1)
  const scoreCoordinate = { type: 'AddOn', addOn: { resourceName: 'usage', scoreName: 'free' } }
  const placement = {
    apiVersion: `${group}/v1beta1`,
    kind: 'Placement',
    metadata: { name: 'bench', namespace: 'shop' },
    spec: { numberOfClusters: 10, prioritizerPolicy: { configurations: [{ scoreCoordinate }] } },
  }
  const cluster = (n) => [
    {
      apiVersion: `${group}/v1`,
      kind: 'ManagedCluster',
      metadata: { name: `c${n}` },
      spec: { hubAcceptsClient: true },
    },
    {
      apiVersion: `${group}/v1alpha1`,
      kind: 'AddOnPlacementScore',
      metadata: { name: 'usage', namespace: `c${n}` },
      status: {
        scores: [{ name: 'free', value: 100 - Math.floor(n / 10) }],
        validUntil: new Date(now + n * 60_000).toISOString(),
      },
    },
  ]
  const resources = documents([placement, ...range(2000).flatMap(cluster)])
  const page = await openWorkspace(bench, { view: 'placement', resources, now: new Date(now).toISOString() })
  await page.getByRole('slider', { name: 'Clock' }).focus()
  await settled(page)
  await page.waitForTimeout(3000)
  // PageUp and PageDown move a tenth of the way, past some 200 expiries.
  return timeKeys(page, panelOf('result'), (index) => (index % 8 < 4 ? 'PageUp' : 'PageDown'))
}

export async function* largeInputs(bench) {
  yield {
    name: 'keystroke in an object to its result, 1.4 MB CRD',
    samples: await crdObjectEdit(bench),
    unit: ' ms',
    target: 100,
  }
  yield {
    name: 'clock moved to its decision, 2,000 clusters',
    samples: await placementClock(bench),
    unit: ' ms',
    target: 200,
  }
}
