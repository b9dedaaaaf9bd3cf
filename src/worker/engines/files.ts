import type { Settings } from '../../views/descriptors/descriptor.ts'
import { descriptorOf } from '../../views/descriptors/index.ts'
import type { Picks } from '../../views/import/chooser.ts'
import { type Imported, importFiles } from '../../views/import/import-files.ts'
import type { InputFile } from '../../views/import/sort.ts'
import type { Workspace } from '../../workspace/workspace.ts'

export { loadExample } from '../../views/import/example.ts'

export const importInto = (input: { files: InputFile[]; current: Workspace; picks?: Picks }): Imported =>
  importFiles(input.files, input.current, input.picks)

export const withSettings = ({ workspace, ...settings }: Settings & { workspace: Workspace }): Workspace =>
  descriptorOf(workspace).withSettings(workspace, settings)
