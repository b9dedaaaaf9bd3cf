import { CASES_FOLDER } from '../../karmada/cases/folder.ts'
import { readCustomizations } from '../../karmada/customization/read.ts'
import { isError, type TextFile } from '../../text/diagnostic.ts'
import type { Host } from '../host.ts'
import { type CaseFiles, findCaseFiles, readCaseFiles } from '../read/case-files.ts'
import type { Filed } from '../read/inputs.ts'
import { readManifests } from '../read/manifests.ts'
import { isRulesFile, type ProjectFile } from '../read/project.ts'

/** Customizations with the cases that are run against them. */
export interface Suite extends CaseFiles {
  name: string
  files: TextFile[]
  customizations: Filed[]
  release?: string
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

/** A customizations file with the `testdata` beside it. */
export async function suiteOf(file: ProjectFile): Promise<Suite> {
  const suite = await readSuite(file.path, [file], file.caseFiles())
  const message = `There is no test case in a ${CASES_FOLDER} folder beside this file.`
  if (suite.cases.length + suite.unreadable.length === 0)
    suite.gaps.push({ id: 'no-cases', message, path: file.path })
  return suite
}

/** One suite for each customizations file and the `testdata` beside it, or one of them all for `--cases`. */
export async function* suitesIn(
  files: ProjectFile[],
  cases: string | undefined,
  host: Host,
): AsyncGenerator<Suite> {
  if (cases === undefined) {
    for (const file of files.filter(isRulesFile)) yield suiteOf(file)
    return
  }
  const { rules, errors, gaps } = await readManifests(files)
  const suite = await readSuite(
    cases,
    rules.map(({ file }) => file),
    await findCaseFiles(cases, host),
  )
  const unreadable = [...errors.map((error) => [error]), ...suite.unreadable]
  yield { ...suite, unreadable, gaps: [...gaps, ...suite.gaps] }
}
