import type { Json } from '../kube/json.ts'
import type { Difference } from './difference.ts'

const MAX_VALUE_LENGTH = 60

export function showValue(value: Json | undefined): string {
  const text = value === undefined ? 'none' : JSON.stringify(value)
  return text.length > MAX_VALUE_LENGTH ? `${text.slice(0, MAX_VALUE_LENGTH - 1)}…` : text
}

/** Short enough for a narrow column: a status field goes by its own name, and the arrow ends no line. */
export function describeDifference({ path, before, after }: Difference): string {
  const field = path[0] === 'status' && path.length > 1 ? path.slice(1) : path
  if ([before, after].some((value) => typeof value === 'object' && value !== null)) {
    return `${field.join('.')}: ${before === undefined ? 'added' : after === undefined ? 'removed' : 'changed'}`
  }
  const was = before === undefined ? '' : `${showValue(before)}\u00a0→\u00a0`
  return `${field.join('.')}: ${was}${showValue(after)}`
}
