import type { Lint } from '../rule.ts'
import { dialectTrap } from './dialect-trap.ts'
import { foldedComment } from './folded-comment.ts'
import { idleCode } from './idle-code.ts'
import { localSwap } from './local-swap.ts'
import { nearName } from './near-name.ts'
import { newerRelease } from './newer-release.ts'
import { notInSchema } from './not-in-schema.ts'
import { skippedAssignment } from './skipped-assignment.ts'
import { undefinedName } from './undefined-name.ts'
import { upgradeChanges } from './upgrade-changes.ts'

/** Of several that see one cause, the first is reported. */
export const lints: Lint[] = [
  foldedComment,
  undefinedName,
  localSwap,
  skippedAssignment,
  dialectTrap,
  newerRelease,
  notInSchema,
  nearName,
  idleCode,
  upgradeChanges,
]
