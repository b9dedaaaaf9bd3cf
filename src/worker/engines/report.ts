import { toYaml } from '../../kube/to-yaml.ts'
import type { Workspace } from '../../workspace/workspace.ts'
import { runOperation } from './karmada.ts'

async function resultOf(workspace: Workspace): Promise<unknown> {
  if (workspace.view === 'crd') {
    const { validate } = await import('../../crd/index.ts')
    return validate(workspace)
  }
  if (workspace.view === 'placement') {
    const { schedule } = await import('../../placement/index.ts')
    return schedule({ resources: workspace.resources, now: workspace.now ?? new Date().toISOString() })
  }
  const { operation, samples, draft } = workspace
  const run = runOperation({
    operation,
    samples,
    script: draft.scripts[operation] ?? '',
    target: draft.target,
  })
  const error = run.mismatch?.message ?? run.error?.message
  return error ? { error } : run.results
}

/** A workspace's result as YAML, for a report. Blank if there is none. */
export async function describeResult(workspace: Workspace): Promise<string> {
  const result = await resultOf(workspace)
  return result === undefined ? '' : toYaml(result)
}
