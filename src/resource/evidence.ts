import type { Json } from '../kube/json.ts'
import type { Schema } from '../kube/schema.ts'
import type { Usage } from './usage.ts'

/** What the sources say about one field. */
export interface Evidence {
  /** What the scripts do with it. */
  usage: Usage
  schema?: Schema
  /** Its values in all samples. */
  seen: Json[]
  /** Its values in live objects. A test case may leave out what a live object always has. */
  live: Json[]
  goType?: string
}

/** What holds for every field of a kind. */
export interface Traits {
  isBuiltIn?: boolean
  /** The paths that a kind without a CRD is known always to have. */
  alwaysSet?: readonly string[]
  /** The API server's check of a value. It is large, so it loads only with a CRD. */
  validates?: (value: Json, schema: Schema) => boolean
}
