import type { Diagnostic } from '../text/diagnostic.ts'

/** Every finding about a hub's resources, besides those for YAML that cannot be read. */
export const placementFindingIds = [
  'not-an-object',
  'invalid-resource',
  'invalid-metadata',
  'wrong-version',
  'unknown-field',
  'duplicate-resource',
  'ignored-kind',
  'misconfigured',
  'unknown-operator',
  'unlabelled-decision',
  'stray-score',
  'missing-set',
  'no-bindings',
  'sets-ignored',
  'not-scheduled',
] as const

export interface PlacementDiagnostic extends Diagnostic {
  id: (typeof placementFindingIds)[number]
}
