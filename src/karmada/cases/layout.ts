import { exportDraft } from '../customization/export.ts'
import type { Draft, Target, TestCase } from '../model.ts'
import { operationNames } from '../operations.ts'
import { writeCases } from './write.ts'

export const CUSTOMIZATIONS_FILE = 'customizations.yaml'
export const CASES_FOLDER = 'testdata'

/** Whatever was typed as the target, unpacking stays inside the folder. */
const safeSegment = (text: string): string =>
  text.replace(/^\.|\.$|[^A-Za-z0-9.-]/g, '_').slice(0, 253) || '_'

function folderOf({ apiVersion, kind }: Target): string {
  const slash = apiVersion.lastIndexOf('/')
  const group = slash > 0 ? apiVersion.slice(0, slash) : 'core'
  return [group, apiVersion.slice(slash + 1), kind].map(safeSegment).join('/')
}

/** The files of one kind, by their path below `resourcecustomizations/` in Karmada's repository. */
export function repositoryFiles(draft: Draft, cases: readonly TestCase[]): Record<string, string> {
  const folder = folderOf(draft.target)
  const files = { [`${folder}/${CUSTOMIZATIONS_FILE}`]: exportDraft(draft) }
  for (const operation of operationNames) {
    const own = cases.filter((testCase) => testCase.operation === operation)
    if (own.length > 0)
      files[`${folder}/${CASES_FOLDER}/${operation.toLowerCase()}-test.yaml`] = writeCases(own)
  }
  return files
}
