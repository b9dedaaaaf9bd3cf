import type { Json } from '../../kube/json.ts'

/** The parts of a decoded PodSpec that the kube module reads. Empty fields are absent. */
export interface PodSpec {
  containers?: Container[]
  initContainers?: Container[]
  ephemeralContainers?: Container[]
  volumes?: Volume[]
  imagePullSecrets?: Reference[]
  serviceAccountName?: string
  overhead?: ResourceList
  nodeSelector?: Json
  tolerations?: Json
  affinity?: { nodeAffinity?: { requiredDuringSchedulingIgnoredDuringExecution?: Json } }
}

export type ResourceList = Record<string, string>

interface Reference {
  name?: string
}

export interface Container {
  resources?: { requests?: ResourceList; limits?: ResourceList }
  envFrom?: { configMapRef?: Reference; secretRef?: Reference }[]
  env?: { valueFrom?: { configMapKeyRef?: Reference; secretKeyRef?: Reference } }[]
}

/** A volume by source, such as `configMap`. Each source has only some of these fields. */
export type Volume = Record<
  string,
  Reference & {
    claimName?: string
    secretName?: string
    secretRef?: Reference
    nodePublishSecretRef?: Reference
    sources?: { configMap?: Reference; secret?: Reference }[]
  }
>
