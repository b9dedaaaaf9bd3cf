import type { Example } from '../../examples/catalog.ts'
import { filesOf } from '../../examples/files.ts'
import { blankWorkspaces, type Workspace } from '../../workspace/workspace.ts'
import { descriptorOf } from '../descriptors/index.ts'
import { importFiles } from './import-files.ts'

/** An example is opened as a user's own files would be. */
export async function loadExample(example: Example): Promise<Workspace> {
  const { workspace, problems } = importFiles(await filesOf(example), blankWorkspaces[example.view])
  if (!workspace) throw new Error(`The example ${example.id} does not import: ${problems[0]?.message}`)
  return descriptorOf(workspace).withSettings(workspace, example)
}
