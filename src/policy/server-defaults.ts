import { withDefaults } from '../crd/defaults.ts'
import { type JsonObject, textAt } from '../kube/json.ts'
import { listAt, mapAt, patched } from '../kube/objects.ts'
import type { Schema } from '../kube/schema.ts'
import { toBytes } from '../lua/bytes.ts'

// Karmada reads a template from its API server, which has filled in defaults. These are written as a CRD's would be.

const fields = (properties: Record<string, Schema>): Schema => ({ properties })
const values = (defaults: JsonObject): Record<string, Schema> =>
  Object.fromEntries(Object.entries(defaults).map(([name, value]) => [name, { default: value }]))

const ports = { items: fields(values({ protocol: 'TCP' })) }
const probe = fields(
  values({ timeoutSeconds: 1, periodSeconds: 10, successThreshold: 1, failureThreshold: 3 }),
)
const containers = {
  items: fields({
    ...values({ imagePullPolicy: 'IfNotPresent', resources: {}, terminationMessagePolicy: 'File' }),
    ...{ ports, livenessProbe: probe, readinessProbe: probe, startupProbe: probe },
  }),
}
const podSpec = fields({
  ...values({ restartPolicy: 'Always', dnsPolicy: 'ClusterFirst', securityContext: {} }),
  ...values({ schedulerName: 'default-scheduler', terminationGracePeriodSeconds: 30 }),
  ...{ containers, initContainers: containers },
})
const template = fields({ spec: podSpec })
const workload = (defaults: JsonObject): Schema => fields({ template, ...values(defaults) })
const rolling = (rollingUpdate: JsonObject): JsonObject => ({ type: 'RollingUpdate', rollingUpdate })
const job = workload({ backoffLimit: 6, completionMode: 'NonIndexed', suspend: false })

/** The defaults of each kind's spec that an override is likely to reach for. */
const specs: Record<string, Schema> = {
  'apps/v1 Deployment': workload({
    strategy: rolling({ maxSurge: '25%', maxUnavailable: '25%' }),
    revisionHistoryLimit: 10,
    progressDeadlineSeconds: 600,
  }),
  'apps/v1 StatefulSet': workload({
    updateStrategy: rolling({ partition: 0 }),
    revisionHistoryLimit: 10,
    podManagementPolicy: 'OrderedReady',
  }),
  'apps/v1 DaemonSet': workload({
    updateStrategy: rolling({ maxSurge: 0, maxUnavailable: 1 }),
    revisionHistoryLimit: 10,
  }),
  'apps/v1 ReplicaSet': workload({}),
  'batch/v1 Job': job,
  'batch/v1 CronJob': fields({
    jobTemplate: fields({ spec: workload({}) }),
    ...values({ concurrencyPolicy: 'Allow', suspend: false }),
    ...values({ successfulJobsHistoryLimit: 3, failedJobsHistoryLimit: 1 }),
  }),
  'v1 Pod': podSpec,
  'v1 Service': fields({ ports, ...values({ type: 'ClusterIP', sessionAffinity: 'None' }) }),
}

const typeOf = (object: JsonObject): string => `${object.apiVersion} ${object.kind}`

/** A Secret's `stringData` is stored under `data`, so no override ever sees it. */
export const hasStringData = (object: JsonObject): boolean =>
  typeOf(object) === 'v1 Secret' && 'stringData' in object

function withEncodedData({ stringData, ...secret }: JsonObject): JsonObject {
  const encoded = Object.keys(mapAt(stringData)).map((key) => [key, btoa(toBytes(textAt(stringData, key)))])
  return patched(secret, { data: Object.fromEntries(encoded) })
}

/** With the defaults of a built-in kind. They would crowd every manifest, so they are added only when needed. */
export function withBuiltInDefaults(object: JsonObject): JsonObject {
  if (hasStringData(object)) return withEncodedData(object)
  const spec = specs[typeOf(object)]
  return spec ? (withDefaults(object, fields({ spec })) as JsonObject) : object
}

/** With the defaults that scripts and counts depend on: those of its CRD, or a built-in workload's replicas. */
export function withEssentialDefaults(object: JsonObject, crd: JsonObject | undefined): JsonObject {
  const version = listAt(crd, 'spec', 'versions').find((each) =>
    textAt(object, 'apiVersion').endsWith(`/${textAt(each, 'name')}`),
  )
  if (version)
    return withDefaults(object, mapAt(version, 'schema', 'openAPIV3Schema') as Schema) as JsonObject
  const { replicas = null, parallelism = null, completions = 1 } = mapAt(object, 'spec')
  if (/^apps\/v1 (Deployment|StatefulSet|ReplicaSet)$/.test(typeOf(object)) && replicas === null)
    return patched(object, { spec: { replicas: 1 } })
  if (typeOf(object) === 'batch/v1 Job' && parallelism === null)
    return patched(object, { spec: { parallelism: 1, completions } })
  return object
}
