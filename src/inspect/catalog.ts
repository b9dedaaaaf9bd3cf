import type { Check } from './check.ts'
import { badReturn } from './checks/bad-return.ts'
import { dependencyNamespace } from './checks/dependency-namespace.ts'
import { fieldWiped } from './checks/field-wiped.ts'
import { foldedComment } from './checks/folded-comment.ts'
import { globalLeak } from './checks/global-leak.ts'
import { localSwap } from './checks/local-swap.ts'
import { neverSettles } from './checks/never-settles.ts'
import { newerRelease } from './checks/newer-release.ts'
import { notInSchema } from './checks/not-in-schema.ts'
import { optionalFieldMissing } from './checks/optional-field-missing.ts'
import { orderDependent } from './checks/order-dependent.ts'
import { quantityMisuse } from './checks/quantity-misuse.ts'
import { silentlyDropped } from './checks/silently-dropped.ts'
import { skippedAssignment } from './checks/skipped-assignment.ts'
import { staleGeneration } from './checks/stale-generation.ts'
import { statusItemsUnguarded } from './checks/status-items-unguarded.ts'
import { statusMissing } from './checks/status-missing.ts'
import { undefinedName } from './checks/undefined-name.ts'

interface Entry {
  title: string
  /** What happens in a control plane. It follows the check's own words in each message. */
  consequence: string
  check: Check
}

/**
 * Every finding, each with its heading in docs/findings.md. Probes run in this order. Those that need many
 * runs come late, so that a spent budget costs little, and global-leak reuses the inputs of all the others.
 */
export const catalog = {
  'folded-comment': {
    title: 'Folding changes the script',
    consequence: 'Karmada runs the folded text, not what the file shows.',
    check: foldedComment,
  },
  'undefined-name': {
    title: 'Undefined name',
    consequence: 'Admission runs nothing, so this shows only when an object reaches this line.',
    check: undefinedName,
  },
  'local-swap': {
    title: 'Locals are assigned one by one',
    consequence: 'Karmada computes a wrong value and raises no error.',
    check: localSwap,
  },
  'skipped-assignment': {
    title: 'Local keeps its old value',
    consequence: 'Karmada goes on with a stale value and raises no error.',
    check: skippedAssignment,
  },
  'newer-release': {
    title: 'Needs a newer Karmada',
    consequence: 'This will not work until the control plane is upgraded.',
    check: newerRelease,
  },
  'not-in-schema': {
    title: 'Field is not in the CRD',
    consequence: 'The API server prunes such a field: it reads as nil, and what is written there is lost.',
    check: notInSchema,
  },
  'bad-return': {
    title: 'Karmada refuses what is returned',
    consequence: 'The script still passes admission.',
    check: badReturn,
  },
  'silently-dropped': {
    title: 'Karmada drops part of a value',
    consequence: 'Karmada carries on without it and reports nothing.',
    check: silentlyDropped,
  },
  'dependency-namespace': {
    title: 'Dependency is sought in the wrong namespace',
    consequence: 'Not finding a dependency is no error, so it is never propagated.',
    check: dependencyNamespace,
  },
  'status-missing': {
    title: 'Status may be missing',
    consequence: 'Every object starts without a status.',
    check: statusMissing,
  },
  'status-items-unguarded': {
    title: 'Clusters may not have reported',
    consequence: 'There are no items before scheduling, and an item has no status until its cluster reports.',
    check: statusItemsUnguarded,
  },
  'order-dependent': {
    title: 'Result depends on order',
    consequence: 'Karmada promises no order, so the result flaps from one call to the next.',
    check: orderDependent,
  },
  'never-settles': {
    title: 'Result never settles',
    consequence:
      "Each call's output is the next call's input, so Karmada writes the object again on every sync.",
    check: neverSettles,
  },
  'stale-generation': {
    title: 'Status may describe an older spec',
    consequence: 'A rollout looks finished before it is.',
    check: staleGeneration,
  },
  'field-wiped': {
    title: 'A field of the template is erased',
    consequence: 'The member cluster is updated without what the template asked for.',
    check: fieldWiped,
  },
  'quantity-misuse': {
    title: 'Quantity is misread',
    consequence:
      'To Kubernetes `2`, `"2"` and `"2000m"` are one amount, and the suffix `m` means a thousandth.',
    check: quantityMisuse,
  },
  'optional-field-missing': {
    title: 'Optional field may be missing',
    consequence: 'Controllers omit zero counts and empty lists, and users omit settings.',
    check: optionalFieldMissing,
  },
  'global-leak': {
    title: 'Global outlives the call',
    consequence:
      'Karmada pools its Lua VMs and never resets them, so globals pass between objects and scripts.',
    check: globalLeak,
  },
} satisfies Record<string, Entry>

export type FindingId = keyof typeof catalog
