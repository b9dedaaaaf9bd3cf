import type { Dependency } from '../results/dependencies.ts'
import type { PodSpec, Volume } from './pod-spec.ts'

type Names = (string | undefined)[]

/** Of a volume with several sources, only the first in this order counts. */
const secretSources =
  'azureFile cephfs cinder flexVolume projected rbd secret scaleIO iscsi storageos csi'.split(' ')

function volumeSecrets(volume: Volume): Names {
  const source = secretSources.map((name) => volume[name]).find(Boolean)
  if (source?.sources) return source.sources.map(({ secret }) => secret?.name)
  return [source?.secretName ?? (source?.secretRef ?? source?.nodePublishSecretRef)?.name]
}

function volumeConfigMaps({ projected, configMap }: Volume): Names {
  return projected ? (projected.sources ?? []).map((source) => source.configMap?.name) : [configMap?.name]
}

/** Karmada's `GetDependenciesFromPodTemplate`. Its order within a kind is random; ours is that of the pod. */
export function podDependencies(pod: PodSpec, namespace: string): Dependency[] {
  const { initContainers = [], containers = [], ephemeralContainers = [], volumes = [] } = pod
  const all = [...initContainers, ...containers, ...ephemeralContainers]
  const envFrom = all.flatMap((container) => container.envFrom ?? [])
  const env = all.flatMap((container) => container.env ?? [])
  const namesByKind: Record<string, Names> = {
    ConfigMap: [
      ...envFrom.map((source) => source.configMapRef?.name),
      ...env.map((variable) => variable.valueFrom?.configMapKeyRef?.name),
      ...volumes.flatMap(volumeConfigMaps),
    ],
    Secret: [
      ...(pod.imagePullSecrets ?? []).map((secret) => secret.name),
      ...envFrom.map((source) => source.secretRef?.name),
      ...env.map((variable) => variable.valueFrom?.secretKeyRef?.name),
      ...volumes.flatMap(volumeSecrets),
    ],
    ServiceAccount: pod.serviceAccountName === 'default' ? [] : [pod.serviceAccountName],
    PersistentVolumeClaim: volumes.map((volume) => volume.persistentVolumeClaim?.claimName),
  }
  return Object.entries(namesByKind).flatMap(([kind, names]) =>
    [...new Set(names)]
      .filter(Boolean)
      .map((name) => ({ apiVersion: 'v1', kind, name, ...(namespace && { namespace }) })),
  )
}
