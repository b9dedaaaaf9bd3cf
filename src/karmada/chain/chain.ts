import type { Json, JsonObject } from '../../kube/json.ts'
import { objectOf } from '../inputs/arguments.ts'
import type { Draft, Target } from '../model.ts'
import type { Operation } from '../operations.ts'
import { has } from '../releases.ts'
import { uniteDependencies } from '../results/dependencies.ts'
import { createKarmadaVm, runScript } from '../run.ts'
import type { Args, Results, Run, RunOptions } from '../types.ts'
import type { Answer } from './answer.ts'
import { isBuiltInKind } from './kinds.ts'
import { type Layers, type Link, linkOf, type Source } from './links.ts'

export type { Answer, Layers, Link, Source }

export interface Chain {
  linkOf(operation: Operation): Link
  sourceOf(operation: Operation): Source
  call(operation: Operation, args: Args, options?: RunOptions): Answer
  /** The same chain with other customizations installed. */
  withCustomizations(customizations: readonly Draft[]): Chain
}

type BuiltIn = typeof import('./built-in/rules.ts')

/** Karmada's interpreter for one kind. The built-in rules are fetched only if it has some. */
export async function loadChain(layers: Layers, target: Target): Promise<Chain> {
  return createChain(layers, target, isBuiltInKind(target) ? await import('./built-in/rules.ts') : undefined)
}

function createChain(layers: Layers, target: Target, builtIn: BuiltIn | undefined): Chain {
  const { release } = layers
  return {
    linkOf: (operation) => linkOf(layers, target, operation),
    sourceOf: (operation) => linkOf(layers, target, operation).source,
    withCustomizations: (customizations) => createChain({ ...layers, customizations }, target, builtIn),
    call(operation, args, options = {}) {
      const { source, servers } = linkOf(layers, target, operation)
      if (servers.length) return { source, ...runServers(operation, servers, args, { ...options, release }) }
      const answer = { source, runs: [] }
      if (source === 'bundled') {
        const message = `Not checked: Karmada runs its bundled ${operation} script for ${target.kind}, which was not imported.`
        return { ...answer, error: { kind: 'not-imported', message } }
      }
      if (source === 'built-in' && builtIn) {
        return { ...answer, ...builtIn.runRule(target, operation, args, { ...options, release }) }
      }
      if (operation === 'InterpretComponent') {
        return { ...answer, error: { message: 'interface GetComponents not implemented yet' } }
      }
      return { ...answer, results: defaults[operation](objectOf(operation, args) ?? {}, release) }
    },
  }
}

/** What the controllers do when no link has the operation. */
const defaults = {
  Retain: (object) => ({ retained: object }),
  InterpretReplica: () => ({ replica: 0, requires: null }),
  ReviseReplica: (object) => ({ revised: object }),
  InterpretStatus: (object) => ({ status: object.status ?? null }),
  AggregateStatus: (object) => ({ aggregatedStatus: object }),
  // Null is Karmada's Unknown.
  InterpretHealth: (_, release) => ({ healthy: has(release, 'healthyByDefault') || null }),
  InterpretDependency: () => ({ dependencies: null }),
} satisfies Record<string, (object: JsonObject, release?: string) => Results>

/** Runs the scripts of one link in one VM, up to the first that fails. */
export function runServers(
  operation: Operation,
  servers: readonly Draft[],
  args: Args,
  options: RunOptions,
): Omit<Answer, 'source'> {
  const vm = options.vm ?? createKarmadaVm(options.release)
  const runs: Run[] = []
  for (const { name, scripts } of servers) {
    const run = runScript(operation, scripts[operation] ?? '', args, { ...options, vm })
    runs.push(run)
    if (run.error) return { customization: name, error: run.error, runs }
  }
  const results =
    runs.length > 1
      ? { dependencies: uniteDependencies(runs.flatMap((run) => run.results?.dependencies as Json[])) }
      : runs[0]?.results
  return { customization: servers[0]?.name, results, runs }
}
