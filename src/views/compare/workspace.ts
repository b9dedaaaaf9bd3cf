import { contestedOperations } from '../../karmada/customization/conflicts.ts'
import { withoutBlankScripts } from '../../karmada/customization/export.ts'
import { readInstalled } from '../../karmada/customization/installed.ts'
import { readCustomizations, toDraft } from '../../karmada/customization/read.ts'
import type { Draft, TestCase } from '../../karmada/model.ts'
import { targetMismatch } from '../../karmada/target.ts'
import type { KarmadaWorkspace } from '../../workspace/workspace.ts'
import { casesFromRows, type Description, describeScript } from '../describe/description.ts'
import { contextOf } from '../karmada/context.ts'
import { givenCalls } from '../karmada/given-inputs.ts'
import { type Comparison, compareVersions } from './comparison.ts'

/** Less than the command takes, so as to stay inside the Worker's watchdog. */
const STEPS = 10_000_000

/** The earlier versions that a workspace holds. One that it lacks is absent. */
export function earlierVersions({
  draft,
  installed,
}: Pick<KarmadaWorkspace, 'installed'> & { draft: Omit<Draft, 'scripts'> }): Partial<
  Record<'imported' | 'installed', Draft[]>
> {
  const imported = readCustomizations(draft.source ?? '').customizations.map(toDraft)
  const ofTarget = (readInstalled(installed).drafts ?? [])
    .filter(({ target }) => !targetMismatch(target, { ...draft.target }))
    .map(({ name, target, scripts }) => ({ name, target, scripts }))
  return { ...(imported.length > 0 && { imported }), ...(ofTarget.length > 0 && { installed: ofTarget }) }
}

/** Compares the workspace's `operation` with `before`. Where other customizations are installed, they stay. */
export function compareWorkspace(input: {
  workspace: KarmadaWorkspace
  before: Draft[]
  isInstalled: boolean
}): Promise<Comparison> {
  const { workspace, before, isInstalled } = input
  const { operation, crd, release } = workspace
  const draft = withoutBlankScripts(workspace.draft)
  const staying = before.filter(
    (other) =>
      isInstalled && other.name !== draft.name && !contestedOperations(draft, other).includes(operation),
  )
  const versions = {
    target: draft.target,
    before,
    after: [...staying, draft],
    bundled: readCustomizations(workspace.bundled ?? '').customizations,
    calls: givenCalls(workspace),
    objects: [],
    crd,
    release,
  }
  return compareVersions(versions, operation, STEPS)
}

/** What the script of the workspace's `operation` does. */
export const describeWorkspace = (workspace: KarmadaWorkspace): Promise<Description> =>
  describeScript(contextOf(workspace), workspace.operation)

export const casesOfDescription = (workspace: KarmadaWorkspace): Promise<TestCase[]> =>
  casesFromRows(contextOf(workspace), workspace.operation)
