import { readCase } from '../karmada/cases/read.ts'
import type { TestCase } from '../karmada/model.ts'
import { readDocuments } from '../kube/documents.ts'
import { isError } from '../text/diagnostic.ts'
import { counted } from '../text/words.ts'
import { type FileFinding, type FilesRequest, reviewFiles } from '../views/karmada/review-files.ts'
import { formatDiagnostic } from './files.ts'
import { CommandError, type Host } from './host.ts'
import { isManifestName } from './paths.ts'
import { findFiles, type ProjectFile } from './project.ts'

interface CheckFlags {
  format: 'text' | 'json'
  failOn: 'error' | 'warning'
  karmadaVersion?: string
}

/** Other YAML in a folder, such as an unrelated Helm template, is none of this command's business. */
const mentionsCustomization = /ResourceInterpreterCustomization|luaScript/i

/** Cases that cannot be read give no samples. Reporting them is left to `rulepad test`. */
async function casesBeside(file: ProjectFile): Promise<TestCase[]> {
  const cases: TestCase[] = []
  for (const caseFile of file.caseFiles()) {
    for (const document of readDocuments((await caseFile.read()).text).documents) {
      const { testCase } = readCase(document)
      if (testCase) cases.push(testCase)
    }
  }
  return cases
}

function toJson({ path, range, severity, id, message, provokedBy }: FileFinding): object {
  const { start = { line: 1, column: 1 }, end = start } = range ?? {}
  return { file: path, ...start, endLine: end.line, endColumn: end.column, severity, id, message, provokedBy }
}

async function readProject(paths: string[], host: Host): Promise<FilesRequest> {
  const project: FilesRequest = { files: [], crds: [], objects: [] }
  for (const file of await findFiles(paths, host)) {
    if (!file.isNamed && !isManifestName(file.path)) continue
    const { path, text } = await file.read()
    if (text.includes('CustomResourceDefinition')) project.crds.push(text)
    if (file.isNamed || mentionsCustomization.test(text))
      project.files.push({ path, text, cases: await casesBeside(file) })
  }
  return project
}

export async function check(paths: string[], flags: CheckFlags, host: Host): Promise<boolean> {
  const project = await readProject(paths, host)
  const { customizations, findings, notChecked } = await reviewFiles({
    ...project,
    release: flags.karmadaVersion,
  })
  const errors = findings.filter(isError).length
  const warnings = findings.filter(({ severity }) => severity === 'warning').length
  if (customizations === 0 && errors === 0) {
    throw new CommandError(`found no ResourceInterpreterCustomization in ${paths.join(', ')}`)
  }

  const gaps = notChecked.map(
    (gap): FileFinding => ({ ...gap, severity: 'info', message: `Not checked: ${gap.message}` }),
  )
  if (flags.format === 'json') {
    const report = {
      customizations,
      errors,
      warnings,
      problems: findings.map(toJson),
      notChecked: gaps.map(toJson),
    }
    host.stdout.write(`${JSON.stringify(report, null, 2)}\n`)
  } else {
    host.stdout.write([...findings, ...gaps].map((each) => formatDiagnostic(each.path, each)).join(''))
    const rest = gaps.length > 0 ? `, ${gaps.length} not checked` : ''
    host.stdout.write(
      `${counted(customizations, 'customization')}: ${counted(errors, 'error')}, ${counted(warnings, 'warning')}${rest}\n`,
    )
  }
  return errors === 0 && (warnings === 0 || flags.failOn === 'error')
}
