import { basename } from 'node:path'
import { structuredPatch } from 'diff'
import { CASES_FOLDER, CUSTOMIZATIONS_FILE } from '../karmada/cases/layout.ts'
import { type ParsedCase, parseCase } from '../karmada/cases/parse.ts'
import { judgeResults } from '../karmada/cases/run.ts'
import { readCustomizations } from '../karmada/customization/read.ts'
import { interpretParsed } from '../karmada/interpret.ts'
import { createKarmadaVm } from '../karmada/run.ts'
import type { RunOptions } from '../karmada/types.ts'
import { readDocuments } from '../kube/documents.ts'
import { type Diagnostic, isError } from '../text/diagnostic.ts'
import { formatDiagnostic, placeOf } from './files.ts'
import type { Host } from './host.ts'
import type { Filed } from './inputs.ts'
import { findFiles, type ProjectFile } from './project.ts'
import { explainFailure } from './script-failure.ts'

function formatDiff(expected: string, actual: string): string {
  const patch = structuredPatch('', '', expected, actual, '', '', { maxEditLength: 2000 })
  if (!patch) return `expected:\n${expected}actual:\n${actual}`
  return `- expected\n+ actual\n\n${patch.hunks.map(({ lines }) => `${lines.join('\n')}\n`).join(' ...\n')}`
}

/** Why the case fails, or nothing when it passes. */
function failureOf(
  { operation, args, expected }: ParsedCase,
  customizations: Filed[],
  options: RunOptions,
): string {
  const outcome = interpretParsed(operation, customizations, args, options)
  const printed = outcome.output && `printed:\n${outcome.output}`
  if (!outcome.results) return explainFailure(outcome, operation, customizations, args) + printed
  const verdict = judgeResults(operation, expected, outcome.results)
  if (verdict.status !== 'differs') return ''
  return `${verdict.note ? `${verdict.note}\n` : ''}${formatDiff(verdict.expected, verdict.actual)}${printed}`
}

/** Whether each case beside one customizations file passed. What cannot be read counts as one failure. */
async function runFolder(rules: ProjectFile, host: Host): Promise<boolean[]> {
  const isReadable = (path: string, diagnostics: Diagnostic[]): boolean => {
    for (const diagnostic of diagnostics) host.stdout.write(formatDiagnostic(path, diagnostic))
    return !diagnostics.some(isError)
  }
  const reading = readCustomizations((await rules.read()).text)
  if (!isReadable(rules.path, reading.diagnostics)) return [false]
  const customizations = reading.customizations.map((found) => Object.assign(found, { path: rules.path }))

  // One VM serves all cases of a kind, as in Karmada's test suite.
  const options = { vm: createKarmadaVm() }
  const passes: boolean[] = []
  for (const file of rules.caseFiles()) {
    const { documents, diagnostics } = readDocuments((await file.read()).text)
    if (!isReadable(file.path, diagnostics)) passes.push(false)
    for (const document of documents) {
      const { parsed, diagnostics: problems } = parseCase(document)
      const failure = parsed && failureOf(parsed, customizations, options)
      passes.push(isReadable(file.path, problems) && !failure)
      if (!parsed || !failure) continue
      const place = placeOf(file.path, document.rangeOf(['name'], 'key').start)
      host.stdout.write(
        `${place}: FAIL ${parsed.operation}: ${parsed.name}\n${failure.replace(/^(?=.)/gm, '  ')}\n`,
      )
    }
  }
  return passes
}

export async function test(paths: string[], host: Host): Promise<boolean> {
  const folders: boolean[][] = []
  for (const file of await findFiles(paths, host)) {
    if (file.isNamed || basename(file.path) === CUSTOMIZATIONS_FILE) folders.push(await runFolder(file, host))
  }
  const passes = folders.flat()
  if (passes.length === 0) {
    host.stderr.write(
      `error: found no test case. Name a folder that holds ${CUSTOMIZATIONS_FILE} beside ${CASES_FOLDER}/, or one above it.\n`,
    )
  }
  const failed = passes.filter((passed) => !passed).length
  host.stdout.write(`${passes.length - failed} passed, ${failed} failed\n`)
  return passes.length > 0 && failed === 0
}
