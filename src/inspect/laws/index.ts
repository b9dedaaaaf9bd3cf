import type { Law } from '../rule.ts'
import { badMemberMasked } from './bad-member-masked.ts'
import { badReturn } from './bad-return.ts'
import { componentsScaledToZero } from './components-scaled-to-zero.ts'
import { controlPlaneRefuses } from './control-plane-refuses.ts'
import { dependenciesNeverRun } from './dependencies-never-run.ts'
import { dependencyNamespace } from './dependency-namespace.ts'
import { dependencyOtherNamespace } from './dependency-other-namespace.ts'
import { entryOverwritten } from './entry-overwritten.ts'
import { fieldWiped } from './field-wiped.ts'
import { globalLeak } from './global-leak.ts'
import { itemMiscounted } from './item-miscounted.ts'
import { memberMiscounted } from './member-miscounted.ts'
import { memberMisreported } from './member-misreported.ts'
import { memberOrder } from './member-order.ts'
import { neverCatchesUp } from './never-catches-up.ts'
import { neverRuns } from './never-runs.ts'
import { neverSettles } from './never-settles.ts'
import { optionalFieldMissing } from './optional-field-missing.ts'
import { orderDependent } from './order-dependent.ts'
import { pairedByIndex } from './paired-by-index.ts'
import { podPartMissed } from './pod-part-missed.ts'
import { prunedField } from './pruned-field.ts'
import { quantityMisuse } from './quantity-misuse.ts'
import { refusedResult } from './refused-result.ts'
import { replacesBuiltIn } from './replaces-built-in.ts'
import { replicasMismatch } from './replicas-mismatch.ts'
import { retainPinsField } from './retain-pins-field.ts'
import { sampleFails } from './sample-fails.ts'
import { silentlyDropped } from './silently-dropped.ts'
import { staleGeneration } from './stale-generation.ts'
import { statusItemsUnguarded } from './status-items-unguarded.ts'
import { statusMissing } from './status-missing.ts'
import { statusNotAggregated } from './status-not-aggregated.ts'
import { statusNotReflected } from './status-not-reflected.ts'
import { stepFails } from './step-fails.ts'
import { validInputFails } from './valid-input-fails.ts'
import { wrongLevel } from './wrong-level.ts'

/** Of several that see one cause, the first is reported. */
export const laws: Law[] = [
  neverRuns,
  wrongLevel,
  badReturn,
  silentlyDropped,
  dependencyNamespace,
  statusNotReflected,
  statusMissing,
  statusItemsUnguarded,
  optionalFieldMissing,
  quantityMisuse,
  sampleFails,
  validInputFails,
  statusNotAggregated,
  memberMiscounted,
  memberMisreported,
  badMemberMasked,
  memberOrder,
  staleGeneration,
  neverSettles,
  neverCatchesUp,
  retainPinsField,
  pairedByIndex,
  fieldWiped,
  itemMiscounted,
  replicasMismatch,
  podPartMissed,
  entryOverwritten,
  orderDependent,
  globalLeak,
  refusedResult,
  prunedField,
  replacesBuiltIn,
  dependenciesNeverRun,
  dependencyOtherNamespace,
  componentsScaledToZero,
  controlPlaneRefuses,
  stepFails,
]
