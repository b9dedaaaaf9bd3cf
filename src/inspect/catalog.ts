import type { FindingId } from '../text/finding-ids.ts'
import { badMemberMasked } from './across/bad-member-masked.ts'
import { pairedByIndex } from './across/paired-by-index.ts'
import { retainPinsField } from './across/retain-pins-field.ts'
import { statusNotAggregated } from './across/status-not-aggregated.ts'
import { statusNotReflected } from './across/status-not-reflected.ts'
import { wrongLevel } from './across/wrong-level.ts'
import type { Check, Sighting } from './check.ts'
import { badReturn } from './checks/bad-return.ts'
import { dependencyNamespace } from './checks/dependency-namespace.ts'
import { fieldWiped } from './checks/field-wiped.ts'
import { globalLeak } from './checks/global-leak.ts'
import { neverSettles } from './checks/never-settles.ts'
import { optionalFieldMissing } from './checks/optional-field-missing.ts'
import { orderDependent } from './checks/order-dependent.ts'
import { quantityMisuse } from './checks/quantity-misuse.ts'
import { sampleFails } from './checks/sample-fails.ts'
import { silentlyDropped } from './checks/silently-dropped.ts'
import { staleGeneration } from './checks/stale-generation.ts'
import { statusItemsUnguarded } from './checks/status-items-unguarded.ts'
import { statusMissing } from './checks/status-missing.ts'
import { lints } from './lints/index.ts'
import type { Lint, Violation } from './rule.ts'

export interface CatalogEntry {
  title: string
  /** What happens in a control plane, whatever the script. */
  lesson: string
  /** Absent for what is found by the API server's or Karmada's own rules. */
  check?: Check
  /** It needs the whole customization, so `inspect`, which sees one call, leaves it out. */
  isAcross?: true
  /** An id that it took over from, whose comment still silences it. */
  formerly?: string
}

/**
 * Every finding, each with its heading in docs/findings.md. Probes run in this order. Those that need many
 * runs come late, so that a spent budget costs little, and global-leak reuses the inputs of all the others.
 */
const checks = {
  'wrong-level': {
    title: 'Field is at another level',
    lesson: 'A read at the wrong level is always nil, and a write there is ignored.',
    check: wrongLevel,
    isAcross: true,
  },
  'bad-return': {
    title: 'Karmada refuses what is returned',
    lesson: 'The script still passes admission.',
    check: badReturn,
  },
  'silently-dropped': {
    title: 'Karmada drops part of a value',
    lesson: 'Karmada carries on without it and reports nothing.',
    check: silentlyDropped,
  },
  'dependency-namespace': {
    title: 'Dependency is sought in the wrong namespace',
    lesson: 'Not finding a dependency is no error, so it is never propagated.',
    check: dependencyNamespace,
  },
  'status-missing': {
    title: 'Status may be missing',
    lesson: 'Every object starts without a status, and is healthy only on positive evidence.',
    check: statusMissing,
  },
  'status-items-unguarded': {
    title: 'Clusters may not have reported',
    lesson: 'There are no items before scheduling, and an item has no status until its cluster reports.',
    check: statusItemsUnguarded,
  },
  'status-not-reflected': {
    title: 'A field is never reflected',
    lesson:
      'A status item holds only what ReflectStatus returned, so the template shows nothing, or 0, for ever.',
    check: statusNotReflected,
    isAcross: true,
  },
  'status-not-aggregated': {
    title: 'A field never reaches the template',
    lesson:
      'The template has only the status that AggregateStatus writes, so users and autoscalers never see the rest.',
    check: statusNotAggregated,
    isAcross: true,
  },
  'bad-member-masked': {
    title: 'A failed cluster is hidden',
    lesson: 'The template looks well while one cluster has failed. Let the worst report win.',
    check: badMemberMasked,
    isAcross: true,
  },
  'retain-pins-field': {
    title: 'Retain undoes changes of the template',
    lesson:
      'Retain runs last, so scaling and rollouts never arrive. Keep the value only for objects that opt in.',
    check: retainPinsField,
    isAcross: true,
    formerly: 'retain-undoes-revision',
  },
  'paired-by-index': {
    title: 'List items are paired by position',
    lesson:
      'After an insertion, a removal or an injected sidecar, values land on the wrong item. Match them by name.',
    check: pairedByIndex,
    isAcross: true,
  },
  'order-dependent': {
    title: 'Result depends on order',
    lesson: 'Karmada promises no order. Sort the keys of a map, and find each condition by its `type`.',
    check: orderDependent,
  },
  'never-settles': {
    title: 'Result never settles',
    lesson:
      "Each call's output is the next call's input, so every sync writes again. Start from zero, and keep a timestamp until the state changes.",
    check: neverSettles,
    formerly: 'second-round-differs',
  },
  'stale-generation': {
    title: 'Status may describe an older spec',
    lesson: 'A rollout looks finished before it is.',
    check: staleGeneration,
  },
  'field-wiped': {
    title: 'A field of the template is erased',
    lesson: 'The member cluster is updated without what the template asked for.',
    check: fieldWiped,
  },
  'quantity-misuse': {
    title: 'Quantity is misread',
    lesson: 'To Kubernetes `2`, `"2"` and `"2000m"` are one amount, and the suffix `m` means a thousandth.',
    check: quantityMisuse,
  },
  'optional-field-missing': {
    title: 'Optional field may be missing',
    lesson: 'Controllers omit zero counts and empty lists, and users omit settings.',
    check: optionalFieldMissing,
  },
  'sample-fails': {
    title: 'The script fails on a sample',
    lesson: 'A control plane makes the same call for that object.',
    check: sampleFails,
  },
  'global-leak': {
    title: 'Global outlives the call',
    lesson: 'Karmada pools its Lua VMs and never resets them, so globals pass between objects and scripts.',
    check: globalLeak,
  },
  'replaces-built-in': {
    title: "Replaces Karmada's own rule",
    lesson: 'Karmada merges nothing: your script alone answers this operation for every object of the kind.',
  },
  'refused-result': {
    title: 'The API server refuses the result',
    lesson: 'Karmada retries the write for ever, and the object keeps its old state.',
  },
  'pruned-field': {
    title: 'The API server prunes part of the result',
    lesson: 'What the CRD does not declare is dropped without an error.',
  },
}

const withFirstFix = (violations: Iterable<Violation> = []): Sighting[] =>
  [...violations].map(({ severity, fixes, ...rest }) => ({
    ...rest,
    certain: severity === 'error',
    doubtful: severity === 'info',
    fix: () => [...(fixes?.() ?? [])][0],
  }))

const entryOf = ({ title, lesson, scan, find, operations }: Lint): CatalogEntry => ({
  title,
  lesson,
  check: {
    scan: (script, operation, kind) => withFirstFix(scan?.(script, operation, kind)),
    lint: (source, kind) =>
      operations?.includes(source.operation) === false ? [] : withFirstFix(find?.(source, kind)),
  },
})

export const catalog = {
  ...Object.fromEntries(lints.map((lint) => [lint.id, entryOf(lint)])),
  ...checks,
} as Record<FindingId<'findings'>, CatalogEntry>
