import { compareBytes } from '../../../kube/go-text.ts'
import { getIn, type JsonObject } from '../../../kube/json.ts'
import { has } from '../../releases.ts'
import { present, type Rule, type Rules, reports, typed } from './rule.ts'
import { reflected } from './status.ts'

type Port = { port: number; protocol: string; error?: string }
type Address = { hostname?: string; ip?: string; ipMode?: string; ports?: Port[] }
type Balanced = { loadBalancer: { ingress?: Address[] } }

/** An absent text sorts last. */
const absentLast = (a: string | undefined, b: string | undefined): number =>
  Number(a === undefined) - Number(b === undefined) || compareBytes(a ?? '', b ?? '')

const byAddress = (a: Address, b: Address): number =>
  absentLast(a.hostname, b.hostname) || compareBytes(a.ip ?? '', b.ip ?? '') || absentLast(a.ipMode, b.ipMode)

const byPort = (a: Port, b: Port): number =>
  a.port - b.port || compareBytes(a.protocol, b.protocol) || compareBytes(a.error ?? '', b.error ?? '')

function merge(addresses: Address[]): Address[] {
  const ports = new Map<string, Map<string, Port>>()
  for (const { ports: own = [], ...address } of addresses) {
    const key = JSON.stringify(address)
    const known = ports.get(key) ?? new Map()
    ports.set(key, known)
    for (const port of own) known.set(JSON.stringify(port), port)
  }
  return [...ports]
    .map(([key, known]): Address => ({ ...JSON.parse(key), ports: [...known.values()].sort(byPort) }))
    .sort(byAddress)
}

const aggregate: Rule = ({ kind, object, items, release }) => {
  const merges = has(release, 'mergesAddresses')
  const addresses = reports<Balanced>(items, `${kind}Status`).flatMap(({ clusterName, loadBalancer }) =>
    (loadBalancer.ingress ?? []).map((address) => (merges ? address : { hostname: clusterName, ...address })),
  )
  const status = typed({ loadBalancer: { ingress: merges ? merge(addresses) : addresses } }, `${kind}Status`)
  return {
    aggregatedStatus: merges || addresses.length || object.status ? present({ ...object, status }) : object,
  }
}

const hasAddress = (kind: string, object: JsonObject): boolean =>
  (typed<{ status: Balanced }>(object, kind).status.loadBalancer.ingress ?? []).some(
    ({ hostname, ip }) => hostname || ip,
  )

const isBalancer = (service: JsonObject): boolean => getIn(service, ['spec', 'type']) === 'LoadBalancer'

export const serviceStatus: Rules = {
  InterpretStatus: ({ object }) => ({
    status: isBalancer(object) ? reflected(object, 'ServiceStatus') : null,
  }),
  AggregateStatus: (call) =>
    isBalancer(typed(call.object, call.kind)) ? aggregate(call) : { aggregatedStatus: call.object },
  InterpretHealth: ({ kind, object }) => ({ healthy: hasAddress(kind, object) || !isBalancer(object) }),
}

export const ingressStatus: Rules = {
  InterpretStatus: ({ object }) => ({ status: object.status ?? null }),
  AggregateStatus: (call) => typed(call.object, call.kind) && aggregate(call),
  InterpretHealth: ({ kind, object }) => ({ healthy: hasAddress(kind, object) }),
}
