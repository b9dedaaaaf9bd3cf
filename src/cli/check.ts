import { readCase } from '../karmada/cases/read.ts'
import { readCustomizations } from '../karmada/customization/read.ts'
import { validateManifest } from '../karmada/customization/validate.ts'
import type { TestCase } from '../karmada/model.ts'
import { isError } from '../kube/diagnostic.ts'
import { readDocuments } from '../kube/documents.ts'
import { conflictProblems, type Problem, scriptProblems } from './check-rules.ts'
import { formatDiagnostic } from './files.ts'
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

const count = (n: number, noun: string): string => `${n} ${noun}${n === 1 ? '' : 's'}`

export async function check(paths: string[], flags: CheckFlags, host: Host): Promise<boolean> {
  const found: Problem[][] = []
  const all: Filed[] = []
  const order = new Map<string, number>()
  for (const file of await findFiles(paths, host)) {
    if (!file.isNamed && !isManifestName(file.path)) continue
    const { path, text } = await file.read()
    if (!file.isNamed && !mentionsCustomization.test(text)) continue
    order.set(path, order.size)
    const { customizations, diagnostics } = readCustomizations(text)
    // `kubectl apply` refuses unknown fields, so here they are errors.
    found.push(
      diagnostics.map((d) => ({ ...d, path, severity: d.id === 'unknown-field' ? 'error' : d.severity })),
    )
    const cases = customizations.length > 0 ? await casesBeside(file) : []
    for (const customization of customizations) {
      const filed = Object.assign(customization, { path })
      all.push(filed)
      found.push(validateManifest(filed).map((problem) => ({ ...problem, path })))
      found.push(scriptProblems(filed, cases, flags.karmadaVersion))
    }
  }
  const problems = [...found.flat(), ...conflictProblems(all)].sort(
    (a, b) =>
      (order.get(a.path) ?? 0) - (order.get(b.path) ?? 0) ||
      (a.range?.start.line ?? 0) - (b.range?.start.line ?? 0),
  )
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
      `${count(all.length, 'customization')}: ${count(errors, 'error')}, ${count(warnings, 'warning')}\n`,
    )
  }
  return errors === 0 && (warnings === 0 || flags.failOn === 'error')
}
