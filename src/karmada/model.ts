import type { Operation } from './operations.ts'

/** An absent or empty script leaves its operation unset. */
export type Scripts = Partial<Record<Operation, string>>

export interface Target {
  apiVersion: string
  kind: string
}

/** A ResourceInterpreterCustomization as its author edits it. */
export interface Draft {
  name: string
  target: Target
  scripts: Scripts
  /** The YAML document it was imported from, whose comments, labels and annotations export keeps. */
  source?: string
}

/** The inputs of a call as the user typed them. Blank text means that the input is not given. */
export interface Samples {
  desired: string
  observed: string
  status: string
  replicas: number
}

/**
 * Karmada's test format cannot expect that GetReplicas returns no requirements: `requires: null` never matches,
 * and a key that is left out is not compared. So a file says it with `withoutRequirements: true`, which Karmada
 * ignores, and the playground's expected result says it with `requires: none`.
 */
export const NO_REQUIREMENTS = 'none'

/** One case of Karmada's third-party test format, with its parts as YAML text. */
export interface TestCase {
  name: string
  description?: string
  operation: Operation
  samples: Samples
  /** A map from result key to expected value. */
  expected: string
  /** The file it was read from, and its share of that file, of which only what is edited changes. */
  source?: { file: string; text: string }
  /** The id of a finding. The case fails while its script has that finding. Karmada ignores this field. */
  withoutFinding?: string
}

export const noSamples: Samples = { desired: '', observed: '', status: '', replicas: 0 }
