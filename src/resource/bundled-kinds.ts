import { kindKey } from '../karmada/chain/kinds.ts'
import type { Target } from '../karmada/model.ts'

const SCHEDULED_COUNTS =
  'status.currentNumberScheduled status.desiredNumberScheduled status.numberMisscheduled status.numberReady'
const KRUISE_COUNTS = 'status.replicas status.readyReplicas status.availableReplicas status.updatedReplicas'
const RULE_COUNTS =
  'status.rulecount.validate status.rulecount.generate status.rulecount.mutate status.rulecount.verifyimages'

/**
 * The fields that Go prints even when they are zero, for kinds that Karmada bundles scripts for. A CRD outranks this
 * table, and it takes no more rows: for any other kind, the user gives the CRD.
 */
const alwaysSet: Record<string, string> = {
  'apps.kruise.io/v1alpha1 CloneSet': `${KRUISE_COUNTS} status.updatedReadyReplicas`,
  'apps.kruise.io/v1beta1 StatefulSet': `${KRUISE_COUNTS} status.currentReplicas`,
  'apps.kruise.io/v1alpha1 DaemonSet': `${SCHEDULED_COUNTS} status.updatedNumberScheduled`,
  'apps.kruise.io/v1alpha1 UnitedDeployment': 'status.replicas status.updatedReplicas',
  'apps.kruise.io/v1alpha1 SidecarSet': 'status.matchedPods status.updatedPods status.readyPods',
  'apps.kruise.io/v1alpha1 BroadcastJob':
    'status.active status.succeeded status.failed status.desired status.phase',
  'kyverno.io/v1 ClusterPolicy': RULE_COUNTS,
  'kyverno.io/v1 Policy': RULE_COUNTS,
  'sparkoperator.k8s.io/v1beta2 SparkApplication': 'status.applicationState.state',
}

export const alwaysSetInBundled = (target: Target): string[] | undefined =>
  alwaysSet[kindKey(target)]?.split(' ')
