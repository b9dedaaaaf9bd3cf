/** When something arrived: a minor release, then the patches of older ones that were given it too. */
export type Since = string

/**
 * Everything that Rulepad does differently for an older release, apart from which operations and kinds a
 * release has. The table in docs/chain.md is made from these rows and their comments.
 */
export const behaviours = {
  /** `require("kube")` gives `resourceAdd` and `accuratePodRequirements`. */
  kubeModule: '1.5',
  /** The dependencies of all customizations of a kind are united. */
  unitedDependencies: '1.5',
  /** A Pod that no cluster has keeps its status. */
  unplacedPodKeepsStatus: '1.5',
  /** Scripts have the `string` and `math` libraries. */
  stringAndMath: '1.6 1.4.3 1.5.1',
  /** `kube.getPodDependencies` exists. */
  kubePodDependencies: '1.6',
  /** A Pod retains the mounts of its init containers. */
  retainsInitContainers: '1.6',
  /** ReviseReplica runs only for replicas that are divided. */
  revisesOnlyDivided: '1.6',
  /** A Pod's aggregated status lists its init containers. */
  aggregatesInitContainers: '1.7',
  /** `setmetatable`, `load` and 12 other global functions are refused. */
  refusesUnsafeGlobals: '1.9',
  /** An empty table becomes the empty map or list that the input had there, and a status may be a list. */
  restoresEmptyTables: '1.10',
  /** A dependency needs an `apiVersion`, a `kind`, and a name or selector. */
  checksDependencies: '1.10',
  /** A workload whose counts are all zero reports no status. */
  omitsEmptyCounts: '1.10',
  /** `kube.getResourceQuantity` exists. */
  kubeResourceQuantity: '1.11',
  /** Members carry their template's generation, and `observedGeneration` waits for all of them. */
  tracksGenerations: '1.11',
  /** `completions` caps the replicas of a Job. */
  completionsCapJob: '1.11 1.8.5 1.9.4 1.10.2',
  /** A kind with no health rule is Healthy, not Unknown. */
  healthyByDefault: '1.12',
  /** A StatefulSet's claim templates are no dependencies. */
  skipsClaimTemplates: '1.12 1.9.8 1.10.6 1.11.2',
  /** Override policies have `fieldOverrider`. */
  fieldOverrider: '1.12',
  /** `string.gsub`, `rep` and `dump` are refused, and the other string functions take at most 1,000,000 bytes. */
  limitsStrings: '1.13',
  /** The addresses of a Service or Ingress are merged. */
  mergesAddresses: '1.14',
  /** ReviseReplica runs for duplicated replicas too. */
  revisesDuplicated: '1.15 1.14.1',
  /** A ServiceAccount retains `imagePullSecrets`. */
  retainsPullSecrets: '1.15',
  /** A policy is no longer given tolerations for clusters that are not ready or unreachable. */
  noDefaultTolerations: '1.15',
  /** An empty table converts under a key that has a dot. */
  escapesDottedKeys: '1.16 1.13.8 1.14.5 1.15.1',
  /** The syntax of a dependency's selector is checked. */
  checksDependencySelectors: '1.16',
  /** A webhook may answer InterpretComponent. */
  componentWebhooks: '1.16',
  /** A Job's aggregated status has the condition SuccessCriteriaMet. */
  successCriteriaMet: '1.16 1.14.7 1.15.3',
  /** Replicas are divided by Webster's method, not by rounding down and giving the rest to the heaviest. */
  websterDivision: '1.16',
  /** A workload with requirements and 0 replicas goes to no cluster, not to all. */
  zeroReplicasGoNowhere: '1.16',
  /** A Job's start time waits for every member. */
  jobStartWaitsForAll: '1.17 1.14.10 1.15.6 1.16.3',
  /** ReviseReplica runs for any workload, even one with 0 replicas. */
  revisesEveryWorkload: '1.17',
  /** A policy's resource selector may not name another namespace. */
  refusesForeignNamespace: '1.17',
  /** Scripts run on gopher-lua 1.1.1, which [differs from the older one](lua.md#older-releases). */
  newerLua: '1.18',
  /** A placement has `overflowAffinities`. */
  overflowAffinities: '1.18',
  /** A cluster is `In` a list of zones if any of its zones is, not only if all are. */
  anyZoneMatches: '1.18',
  /** The purge modes `Immediately` and `Graciously` are refused. */
  refusesOldPurgeModes: '1.19',
} satisfies Record<string, Since>

export type Behaviour = keyof typeof behaviours
