import { servers } from '../customization/serving.ts'
import type { Draft, Target } from '../model.ts'
import { type Operation, operations } from '../operations.ts'
import { has, hasReached } from '../releases.ts'
import { shippedSince } from './kinds.ts'

/** Who answers. `none` is InterpretComponent without a script, for which the control plane asks InterpretReplica. */
export type Source = 'customization' | 'bundled' | 'built-in' | 'default' | 'none'

/** What a control plane holds, apart from its built-in rules. */
export interface Layers {
  customizations: readonly Draft[]
  /** Karmada's bundled scripts, as far as the user has imported them. */
  bundled?: readonly Draft[]
  /** Such as `1.12` or `1.12.3`. Absent: the newest. */
  release?: string
}

export interface Link {
  source: Source
  /** The customizations whose scripts run. Empty for a bundled script that was not imported. */
  servers: Draft[]
}

/** The first link of Karmada's chain that has this operation for the target. It answers alone, even by failing. */
export function linkOf(
  { customizations, bundled = [], release }: Layers,
  target: Target,
  operation: Operation,
): Link {
  if (!hasReached(release, operations[operation].since)) return { source: 'none', servers: [] }
  const installed = servers(customizations, target, operation)
  if (installed.length) {
    return {
      source: 'customization',
      servers: has(release, 'unitedDependencies') ? installed : installed.slice(0, 1),
    }
  }

  const imported = servers(bundled, target, operation)
  const bundledSince = shippedSince('bundled', target, operation)
  // A checkout may bundle more than the table knows, which only the newest release can have.
  if (bundledSince ? hasReached(release, bundledSince) : imported.length > 0 && release === undefined) {
    return { source: 'bundled', servers: imported }
  }

  const builtInSince = shippedSince('built-in', target, operation)
  if (builtInSince && hasReached(release, builtInSince)) return { source: 'built-in', servers: [] }
  return { source: operation === 'InterpretComponent' ? 'none' : 'default', servers: [] }
}
