import { generationAnnotation, isBuiltInKind } from '../../karmada/chain/kinds.ts'
import type { Target } from '../../karmada/model.ts'
import type { JsonObject } from '../../kube/json.ts'
import { nativeScope } from '../../kube/native-kinds.ts'
import { apps } from './apps.ts'
import { batch } from './batch.ts'
import { core } from './core.ts'
import { type BuiltInKind, labels } from './row.ts'

export type { BuiltInKind }

const rows = { ...apps, ...batch, ...core }

const isNative = (target: Target): boolean => ['namespaced', 'cluster'].includes(nativeScope(target) ?? '')

const metadataOf = (target: Target): JsonObject => ({
  name: 'web',
  ...(nativeScope(target) !== 'cluster' && { namespace: 'shop' }),
  generation: 3,
  labels,
  annotations: { [generationAnnotation]: '3' },
})

/** Undefined for a kind that neither Kubernetes nor Karmada has built in. */
export function builtInKind(target: Target): BuiltInKind | undefined {
  if (!isNative(target) && !isBuiltInKind(target)) return undefined
  const { apiVersion, kind } = target
  const { typical, alwaysSet = [], ...row } = rows[kind] ?? {}
  const printed = Object.entries(row.status ?? {}).flatMap(([key, zero]) =>
    zero === null ? [] : `status.${key}`,
  )
  return {
    ...row,
    typical: typical && { apiVersion, kind, metadata: metadataOf(target), ...typical },
    alwaysSet: [...alwaysSet, ...(row.status ? ['status', ...printed] : [])],
  }
}
