// Sends a case to the real server, and gives its answer in the form of a recorded `expect`.
import { parse, parseDocument } from 'yaml'
import { until } from './servers.mjs'

const CRDS = '/apis/apiextensions.k8s.io/v1/customresourcedefinitions'
const ASSIGNED = ['uid', 'resourceVersion', 'generation', 'creationTimestamp', 'managedFields']
const OPTIONS = { version: '1.1', uniqueKeys: false, logLevel: 'error' }

/** Without rounding an integer. */
function asJson(text, change) {
  const value = parse(text, { ...(text.startsWith('{"') ? {} : OPTIONS), intAsBigInt: true })
  change(value)
  const marked = JSON.stringify(value, (_, each) => (typeof each === 'bigint' ? `\0${each}` : each))
  return marked.replace(/"\\u0000(-?\d+)"/g, '$1')
}

/** By editing the text, so that the server decodes everything else as it was written. */
function withResourceVersion(text, revision) {
  const { flow, range } = parseDocument(text, OPTIONS).get('metadata')
  const at = range[0] + (flow ? 1 : 0)
  const gap = flow ? ',' : `\n${' '.repeat(at - text.lastIndexOf('\n', at) - 1)}`
  return `${text.slice(0, at)}"resourceVersion": "${revision}"${gap}${text.slice(at)}`
}

function refusalOf({ text }, key) {
  const { details, message } = JSON.parse(text)
  const causes = details?.causes?.map(({ field, reason, message }) => ({ field, reason, message }))
  return causes ? { [key]: causes } : { status: message }
}

async function send({ request, etcd }, { group, scope, names }, { object, old, subresource }) {
  const { apiVersion, metadata = {} } = parse(object, OPTIONS)
  const namespace = scope === 'Namespaced' ? (metadata.namespace ?? 'default') : undefined
  const list = `/apis/${apiVersion}${namespace ? `/namespaces/${namespace}` : ''}/${names.plural}`
  const keyOf = (name) => ['/registry', group, names.plural, namespace, name].filter(Boolean).join('/')
  let response
  if (old) {
    // Straight into etcd: what is stored need not be valid, as after a change to the CRD.
    const value = asJson(old, (stored) => {
      stored.metadata = {
        namespace,
        uid: 'stored',
        generation: 1,
        creationTimestamp: '2026-01-01T00:00:00Z',
        ...stored.metadata,
      }
    })
    const revision = await etcd('put', { key: keyOf(metadata.name), value })
    const url = [list, metadata.name, subresource].filter(Boolean).join('/')
    response = await request('PUT', url, withResourceVersion(object, revision))
  } else response = await request('POST', list, object)

  const name = response.code < 300 ? JSON.parse(response.text).metadata.name : undefined
  const stored = name && JSON.parse((await request('GET', `${list}/${name}`)).text)
  if (name ?? old) await etcd('deleterange', { key: keyOf(name ?? metadata.name) })
  if (!stored) return refusalOf(response, 'errors')
  for (const field of ASSIGNED) delete stored.metadata[field]
  const warnings = response.warnings.map((header) =>
    header.slice('299 - "'.length, -1).replace(/\\(.)/g, '$1'),
  )
  return { object: stored, warnings: warnings.sort() }
}

let groups = 0

/** The answers to cases that share one CRD. It gets a group of its own, so that many can be there at once. */
export async function ask(server, cases) {
  const [{ crd }] = cases
  const trial = await server.request('POST', `${CRDS}?dryRun=All`, crd)
  if (trial.code >= 300) return cases.map(() => refusalOf(trial, 'crdErrors'))
  if (cases.every(({ object }) => !object)) return cases.map(() => ({ crdErrors: [] }))
  const { group, conversion } = JSON.parse(trial.text).spec
  if (conversion.strategy !== 'None')
    throw new Error(`${cases[0].name}: the server would call a conversion webhook.`)

  const own = `g${++groups}-${group}`
  const renamed = asJson(crd, ({ metadata, spec }) => {
    spec.group = own
    metadata.name = `${spec.names.plural}.${own}`
  })
  const { metadata, spec } = JSON.parse((await server.request('POST', CRDS, renamed)).text)
  await until(`${cases[0].name}: the CRD is not served`, async () => {
    const { conditions } = JSON.parse((await server.request('GET', `${CRDS}/${metadata.name}`)).text).status
    const served = spec.versions.find((version) => version.served)
    if (!conditions?.some(({ type, status }) => type === 'Established' && status === 'True')) return false
    return (await server.request('GET', `/apis/${own}/${served.name}/${spec.names.plural}`)).code === 200
  })
  const answers = []
  for (const each of cases) {
    const [object, old] = [each.object, each.old].map((text) => text?.replaceAll(`${group}/v`, `${own}/v`))
    const answer = object ? await send(server, spec, { ...each, object, old }) : { crdErrors: [] }
    answers.push(JSON.parse(JSON.stringify(answer).replaceAll(own, group)))
  }
  return answers
}
