import { readCustomizations } from '../../karmada/customization/read.ts'
import { isError } from '../../text/diagnostic.ts'
import { type CaseFiles, readCaseFiles } from '../case-files.ts'
import type { TextFile } from '../files.ts'
import type { Filed } from '../inputs.ts'
import { isRulesFile } from '../manifests.ts'
import type { ProjectFile } from '../project.ts'

/** Customizations with the cases that are run against them. */
export interface Suite extends CaseFiles {
  name: string
  files: TextFile[]
  customizations: Filed[]
}

/** A customization that cannot be read would make its cases fail for the wrong reason, so none is run. */
async function readSuite(name: string, rules: ProjectFile[], caseFiles: ProjectFile[]): Promise<Suite> {
  const suite: Suite = { name, files: [], customizations: [], ...(await readCaseFiles(caseFiles)) }
  for (const file of rules) {
    const { path, text, error } = await file.read()
    const { customizations, diagnostics } = readCustomizations(text)
    const located = (error ? [error] : diagnostics).map((diagnostic) => ({ ...diagnostic, path }))
    if (located.some(isError)) return { ...suite, cases: [], unreadable: [located, ...suite.unreadable] }
    suite.warnings = suite.warnings.concat(located)
    suite.files.push({ path, text })
    for (const found of customizations) suite.customizations.push(Object.assign(found, { path }))
  }
  return suite
}

/** One suite for each customizations file, with the `testdata` folder beside it. */
export async function* suitesIn(files: ProjectFile[]): AsyncGenerator<Suite> {
  for (const file of files.filter(isRulesFile)) yield readSuite(file.path, [file], file.caseFiles())
}
