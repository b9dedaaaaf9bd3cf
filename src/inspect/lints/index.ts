import type { Lint } from '../rule.ts'

/** Of several that see one cause, the first is reported. */
export const lints: Lint[] = []
