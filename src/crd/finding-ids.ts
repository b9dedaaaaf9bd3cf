import type { Diagnostic } from '../text/diagnostic.ts'

/** Every finding about CRDs and their objects, besides those for YAML that cannot be read. */
export const crdFindingIds = [
  'not-a-crd',
  'not-an-object',
  'crd-refused',
  'optional-field-unguarded',
  'object-refused',
  'unknown-field',
  'server-warning',
  'unusable-old-object',
  'ignored-part',
  'message-fallback',
] as const

export interface CrdDiagnostic extends Diagnostic {
  id: (typeof crdFindingIds)[number]
}
