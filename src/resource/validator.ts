import { keywordErrors } from '../crd/object/keywords.ts'
import type { Json } from '../kube/json.ts'
import type { Schema } from '../kube/schema.ts'

export const validates = (value: Json, schema: Schema): boolean => keywordErrors(value, schema).length === 0
