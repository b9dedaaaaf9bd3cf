import type { Target } from '../model.ts'
import type { Operation } from '../operations.ts'

const shortNames: Record<Operation, string> = {
  Retain: 'retain',
  InterpretReplica: 'replica',
  InterpretComponent: 'component',
  ReviseReplica: 'revise',
  InterpretStatus: 'status',
  AggregateStatus: 'aggregate',
  InterpretHealth: 'health',
  InterpretDependency: 'dependency',
}

/** By apiVersion and kind, then by release: the operations that it added. */
type Kinds = Record<string, Record<string, string>>

/** Rules older than Lua customizations are dated 1.4. */
const builtIn: Kinds = {
  'v1 PersistentVolume': { '1.4': 'retain aggregate' },
  'v1 PersistentVolumeClaim': { '1.4': 'retain aggregate health' },
  'v1 Pod': { '1.4': 'retain aggregate dependency', '1.6': 'health', '1.7': 'replica' },
  'v1 Secret': { '1.10': 'retain' },
  'v1 Service': { '1.4': 'retain status aggregate health' },
  'v1 ServiceAccount': { '1.4': 'retain' },
  'apps/v1 DaemonSet': { '1.4': 'status aggregate health dependency' },
  'apps/v1 Deployment': { '1.4': 'replica revise status aggregate health dependency', '1.8': 'retain' },
  'apps/v1 ReplicaSet': { '1.4': 'health', '1.16': 'replica revise status aggregate dependency' },
  'apps/v1 StatefulSet': { '1.4': 'status aggregate health dependency', '1.5': 'replica revise' },
  'autoscaling/v2 HorizontalPodAutoscaler': { '1.8': 'status aggregate' },
  'batch/v1 CronJob': { '1.4': 'dependency', '1.5': 'aggregate' },
  'batch/v1 Job': { '1.4': 'retain replica revise status aggregate dependency' },
  'multicluster.x-k8s.io/v1alpha1 ServiceImport': { '1.7': 'dependency' },
  'networking.k8s.io/v1 Ingress': { '1.4': 'status aggregate health', '1.7': 'dependency' },
  'policy/v1 PodDisruptionBudget': { '1.5': 'status aggregate health' },
}

const bundled: Kinds = {
  'apps.kruise.io/v1alpha1 AdvancedCronJob': { '1.6': 'aggregate dependency' },
  'apps.kruise.io/v1alpha1 BroadcastJob': {
    '1.6': 'retain replica revise status aggregate health dependency',
  },
  'apps.kruise.io/v1alpha1 CloneSet': { '1.6': 'replica revise status aggregate health dependency' },
  'apps.kruise.io/v1alpha1 DaemonSet': { '1.6': 'status aggregate health dependency' },
  'apps.kruise.io/v1alpha1 SidecarSet': { '1.15': 'retain replica status aggregate health dependency' },
  'apps.kruise.io/v1alpha1 UnitedDeployment': { '1.15': 'replica revise status aggregate health dependency' },
  'apps.kruise.io/v1beta1 StatefulSet': { '1.6': 'replica revise status aggregate health dependency' },
  'argoproj.io/v1alpha1 Workflow': { '1.6': 'retain replica revise health dependency' },
  'batch.volcano.sh/v1alpha1 Job': { '1.16': 'component status aggregate health' },
  'flink.apache.org/v1beta1 FlinkDeployment': {
    '1.11': 'replica status aggregate health',
    '1.15': 'component',
  },
  'helm.toolkit.fluxcd.io/v2beta1 HelmRelease': { '1.6': 'retain status aggregate health dependency' },
  'kubeflow.org/v1 Notebook': { '1.16': 'replica status aggregate health' },
  'kubeflow.org/v1 PyTorchJob': { '1.16': 'component aggregate health dependency' },
  'kubeflow.org/v1 TFJob': { '1.16': 'component aggregate health dependency' },
  'kubeflow.org/v2beta1 MPIJob': { '1.16': 'component status aggregate health' },
  'kustomize.toolkit.fluxcd.io/v1 Kustomization': { '1.6': 'retain status aggregate health dependency' },
  'kyverno.io/v1 ClusterPolicy': { '1.6': 'status aggregate health' },
  'kyverno.io/v1 Policy': { '1.6': 'status aggregate health' },
  'ray.io/v1 RayCluster': { '1.16': 'component aggregate health' },
  'ray.io/v1 RayJob': { '1.16': 'component aggregate health dependency' },
  'ray.io/v1 RayService': { '1.17': 'replica revise aggregate health dependency' },
  'source.toolkit.fluxcd.io/v1 GitRepository': { '1.6': 'retain status aggregate health dependency' },
  'source.toolkit.fluxcd.io/v1beta2 Bucket': { '1.6': 'retain status aggregate health dependency' },
  'source.toolkit.fluxcd.io/v1beta2 HelmChart': { '1.6': 'retain status aggregate health dependency' },
  'source.toolkit.fluxcd.io/v1beta2 HelmRepository': { '1.6': 'retain status aggregate health dependency' },
  'source.toolkit.fluxcd.io/v1beta2 OCIRepository': { '1.6': 'retain status aggregate health dependency' },
  'sparkoperator.k8s.io/v1beta2 SparkApplication': { '1.16': 'component status aggregate health' },
}

const layers = { 'built-in': builtIn, bundled }

/** The core group may be written as `v1` or `/v1`. */
export const kindKey = ({ apiVersion, kind }: Target): string => `${apiVersion.replace(/^\//, '')} ${kind}`

/** The first release in which Karmada ships this rule, if any does. */
export function shippedSince(
  layer: keyof typeof layers,
  target: Target,
  operation: Operation,
): string | undefined {
  const added = Object.entries(layers[layer][kindKey(target)] ?? {})
  return added.find(([, names]) => names.split(' ').includes(shortNames[operation]))?.[0]
}

export const builtInTargets: Target[] = Object.keys(builtIn).map((key) => {
  const [apiVersion = '', kind = ''] = key.split(' ')
  return { apiVersion, kind }
})

export const isBuiltInKind = (target: Target): boolean => kindKey(target) in builtIn

/** Where Karmada's repository keeps its bundled scripts. */
export const bundledFolder = 'pkg/resourceinterpreter/default/thirdparty/resourcecustomizations'

/** The file of a bundled kind, as a path below `bundledFolder` and as a link. */
export function bundledFile(target: Target, release?: string): { path: string; url: string } | undefined {
  if (!(kindKey(target) in bundled)) return undefined
  const path = `${target.apiVersion}/${target.kind}/customizations.yaml`
  const branch = release ? `release-${release.split('.', 2).join('.')}` : 'master'
  return { path, url: `https://github.com/karmada-io/karmada/blob/${branch}/${bundledFolder}/${path}` }
}

/** On a member's object: the generation of the template that it was made from. */
export const generationAnnotation = 'resourcetemplate.karmada.io/generation'
