import { exportDraft } from '../customization/export.ts'
import type { Draft, Target, TestCase } from '../model.ts'
import { operationNames } from '../operations.ts'
import { CASES_FOLDER, CUSTOMIZATIONS_FILE } from './folder.ts'
import { writeCases } from './write.ts'

/** Whatever was typed as the target, unpacking stays inside the folder. */
const safeSegment = (text: string): string => text.replace(/^\.|\.$|[^\w.-]/g, '_').slice(0, 253) || '_'

function folderOf({ apiVersion, kind }: Target): string {
  const slash = apiVersion.lastIndexOf('/')
  const group = slash > 0 ? apiVersion.slice(0, slash) : 'core'
  return [group, apiVersion.slice(slash + 1), kind].map(safeSegment).join('/')
}

/** A new case joins the others of its operation. */
export const caseFileOf = ({ source, operation }: TestCase, cases: readonly TestCase[]): string =>
  (source ?? cases.find((other) => other.source && other.operation === operation)?.source)?.file ??
  `${operation.toLowerCase()}-test.yaml`

/** The files of one kind, by their path below `resourcecustomizations/` in Karmada's repository. */
export function repositoryFiles(draft: Draft, cases: readonly TestCase[], crd = ''): Record<string, string> {
  const folder = folderOf(draft.target)
  const files = { [`${folder}/${CUSTOMIZATIONS_FILE}`]: exportDraft(draft) }
  if (crd.trim()) files[`${folder}/crd.yaml`] = crd
  const rank = ({ operation }: TestCase): number => operationNames.indexOf(operation)
  const nameOf = (testCase: TestCase): string =>
    safeSegment(caseFileOf(testCase, cases).split(/[\\/]/).at(-1) ?? '').replace(
      /(?<!\.ya?ml|\.json)$/,
      '.yaml',
    )
  for (const name of new Set(cases.toSorted((a, b) => rank(a) - rank(b)).map(nameOf))) {
    files[`${folder}/${CASES_FOLDER}/${name}`] = writeCases(
      cases.filter((testCase) => nameOf(testCase) === name),
    )
  }
  return files
}
