import type { Context } from '../../karmada/context.ts'
import { withoutBlankScripts } from '../../karmada/customization/export.ts'
import { readInstalled } from '../../karmada/customization/installed.ts'
import { readCustomizations } from '../../karmada/customization/read.ts'
import type { JsonObject } from '../../kube/json.ts'
import type { KarmadaWorkspace } from '../../workspace/workspace.ts'
import { givenCalls } from './given-inputs.ts'

/** A folder may know the installed customizations and live objects better than the workspace does. */
export function contextOf(
  workspace: KarmadaWorkspace,
  installed = readInstalled(workspace.installed),
  objects: readonly JsonObject[] = [],
): Context {
  const { draft, crd, release } = workspace
  return {
    draft: withoutBlankScripts(draft),
    installed: (installed.drafts ?? []).filter(({ name }) => name !== draft.name),
    installedText: workspace.installed,
    bundled: readCustomizations(workspace.bundled ?? '').customizations,
    calls: givenCalls(workspace),
    objects,
    crd,
    release,
  }
}
