import { targetSchema } from '../crd/target-schema.ts'
import { readCase } from '../karmada/cases/read.ts'
import { readCustomizations } from '../karmada/customization/read.ts'
import { validateManifest } from '../karmada/customization/validate.ts'
import type { TestCase } from '../karmada/model.ts'
import { readDocuments } from '../kube/documents.ts'
import { type Diagnostic, isError } from '../text/diagnostic.ts'
import { counted } from '../text/words.ts'
import { conflictProblems, type Problem, scriptProblems } from './check-rules.ts'
import { formatDiagnostic, type TextFile } from './files.ts'
import { CommandError, type Host } from './host.ts'
import type { Filed } from './inputs.ts'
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

function toJson({ path, range, severity, id, message, provokedBy }: Problem): object {
  const { start = { line: 1, column: 1 }, end = start } = range ?? {}
  return { file: path, ...start, endLine: end.line, endColumn: end.column, severity, id, message, provokedBy }
}

async function readProject(paths: string[], host: Host): Promise<(ProjectFile & TextFile)[]> {
  const files: (ProjectFile & TextFile)[] = []
  for (const file of await findFiles(paths, host)) {
    if (file.isNamed || isManifestName(file.path)) files.push({ ...file, ...(await file.read()) })
  }
  return files
}

/** In the order of the files, then of their lines. */
function inOrder(problems: Problem[], files: TextFile[]): Problem[] {
  const ranks = new Map(files.map(({ path }, rank) => [path, rank]))
  const rankOf = ({ path }: Problem): number => ranks.get(path) ?? 0
  const lineOf = ({ range }: Problem): number => range?.start.line ?? 0
  return problems.toSorted((a, b) => rankOf(a) - rankOf(b) || lineOf(a) - lineOf(b))
}

/** `kubectl apply` refuses the unknown fields that karmadactl ignores. */
const strictly = (diagnostic: Diagnostic): Diagnostic =>
  diagnostic.id === 'unknown-field' ? { ...diagnostic, severity: 'error' } : diagnostic

export async function check(paths: string[], flags: CheckFlags, host: Host): Promise<boolean> {
  const files = await readProject(paths, host)
  const crds = files.filter(({ text }) => text.includes('CustomResourceDefinition'))
  const found: Problem[][] = []
  const all: Filed[] = []
  for (const file of files.filter(({ isNamed, text }) => isNamed || mentionsCustomization.test(text))) {
    const { path } = file
    const { customizations, diagnostics } = readCustomizations(file.text)
    const ofFile = [...diagnostics.map(strictly), ...customizations.flatMap(validateManifest)]
    found.push(ofFile.map((diagnostic) => ({ ...diagnostic, path })))
    const cases = customizations.length > 0 ? await casesBeside(file) : []
    for (const customization of customizations) {
      const filed = Object.assign(customization, { path })
      const crd = crds.find(
        ({ text }) => text.includes(filed.target.kind) && targetSchema(text, filed.target),
      )
      const schema = crd && targetSchema(crd.text, filed.target)?.schema
      found.push(scriptProblems(filed, cases, { schema, release: flags.karmadaVersion }))
      all.push(filed)
    }
  }
  const problems = inOrder([...found.flat(), ...conflictProblems(all)], files)
  if (all.length === 0 && !problems.some(isError)) {
    throw new CommandError(`found no ResourceInterpreterCustomization in ${paths.join(', ')}`)
  }

  const errors = problems.filter(isError).length
  const warnings = problems.filter(({ severity }) => severity === 'warning').length
  if (flags.format === 'json') {
    const report = { customizations: all.length, errors, warnings, problems: problems.map(toJson) }
    host.stdout.write(`${JSON.stringify(report, null, 2)}\n`)
  } else {
    host.stdout.write(problems.map((problem) => formatDiagnostic(problem.path, problem)).join(''))
    host.stdout.write(
      `${counted(all.length, 'customization')}: ${counted(errors, 'error')}, ${counted(warnings, 'warning')}\n`,
    )
  }
  return errors === 0 && (warnings === 0 || flags.failOn === 'error')
}
