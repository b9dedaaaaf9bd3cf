import type { JsonObject } from '../kube/json.ts'
import type { Diagnostic } from '../text/diagnostic.ts'
import type { Target } from './model.ts'

export const targetOf = ({ apiVersion, kind }: JsonObject): Target => ({
  apiVersion: typeof apiVersion === 'string' ? apiVersion : '',
  kind: typeof kind === 'string' ? kind : '',
})

/** The core group may be written as `v1` or `/v1`. */
const spelling = (target: Target, field: keyof Target): string =>
  field === 'apiVersion' ? target.apiVersion.replace(/^\//, '') : target.kind

/** Says which of apiVersion and kind keeps Karmada from using a customization for `object`. */
export function targetMismatch(target: Target, object: JsonObject): Diagnostic | undefined {
  const actual = targetOf(object)
  const shown = (value: string): string => (value ? `\`${value}\`` : 'empty')
  const differences = (['apiVersion', 'kind'] as const)
    .filter((field) => spelling(actual, field) !== spelling(target, field))
    .map(
      (field) =>
        `The object's ${field} is ${shown(actual[field])}, but the target's is ${shown(target[field])}.`,
    )
  if (differences.length === 0) return undefined
  return {
    id: 'target-mismatch',
    severity: 'error',
    message: `${differences.join(' ')} Karmada would not use this customization for it.`,
  }
}
