import { isCustomization, readCustomization } from '../../karmada/customization/read.ts'
import { dialectOf } from '../../karmada/dialect.ts'
import { operationNames } from '../../karmada/operations.ts'
import { readDocuments } from '../../kube/documents.ts'
import { textAt } from '../../kube/json.ts'
import type { SourceDocument } from '../../kube/source-document.ts'
import { parse } from '../../lua/syntax/parse.ts'
import { isError, type TextFile } from '../../text/diagnostic.ts'
import type { Host } from '../host.ts'
import { formatDiagnostic } from '../read/files.ts'
import { locateError } from '../script-failure.ts'
import { oneLine } from '../terminal.ts'

/** The cells of one line. All but the last are padded. */
type Row = string[]

const PADDING = 3

/** As karmadactl aligns columns: each run of lines is as wide as its widest cell, or as any earlier run. */
function formatTable(rows: Row[]): string {
  const lines = rows.map(() => '')
  for (let column = 0; column < 3; column++) {
    const isPadded = (index: number): boolean => column < (rows[index]?.length ?? 0) - 1
    const widthAt = (index: number): number => [...(rows[index]?.[column] ?? '')].length
    let width = 0
    rows.forEach((row, index) => {
      for (let next = index; isPadded(next); next++) width = Math.max(width, widthAt(next) + PADDING)
      lines[index] += (row[column] ?? '') + (isPadded(index) ? ' '.repeat(width - widthAt(index)) : '')
    })
  }
  return lines.map((line) => `${line}\n`).join('')
}

function foreignObject({ value }: SourceDocument): string {
  const apiVersion = textAt(value, 'apiVersion')
  const groupVersion = apiVersion.includes('/') ? apiVersion : `/${apiVersion}`
  return `not a ResourceInterpreterCustomization, got ${groupVersion}, Kind=${textAt(value, 'kind')}`
}

function checkDocument(
  document: SourceDocument,
  path: string,
  release: string | undefined,
  host: Host,
): { rows: Row[]; passed: boolean } {
  const rows = [['-'.repeat(35)], [`SOURCE: ${oneLine(textAt(document.value, 'metadata', 'name') || path)}`]]
  const fail = (reason: string): { rows: Row[]; passed: boolean } => ({
    rows: [...rows, [oneLine(reason)]],
    passed: false,
  })
  if (!isCustomization(document.value)) {
    host.stderr.write(
      `${oneLine(path)}: --check takes customizations only. \`rulepad check\` also reads Lists and mixed files.\n`,
    )
    return fail(foreignObject(document))
  }
  const { customization, diagnostics } = readCustomization(document)
  for (const diagnostic of diagnostics) host.stderr.write(formatDiagnostic(path, diagnostic))
  if (!customization) return { rows: [], passed: false }
  const { target, scripts } = customization
  if (!target.kind) return fail('target.kind no set')
  if (!target.apiVersion) return fail('target.apiVersion no set')

  let passed = true
  rows.push([oneLine(`TARGET: ${target.apiVersion} ${target.kind}`), ''], ['RULERS:'])
  for (const operation of operationNames) {
    const script = scripts[operation]
    const error = script ? parse(script, dialectOf(release)).error : undefined
    const verdict = error ? [`ERROR: ${error.message}`, ''] : [script ? 'PASS' : 'UNSET']
    rows.push([`    ${operation}:`, ...verdict])
    if (!error) continue
    passed = false
    host.stderr.write(
      locateError(Object.assign(customization, { path }), operation, { ...error, ...error.range?.start }),
    )
  }
  return { rows, passed }
}

/** `karmadactl interpret --check`, which only compiles: it sees no conflict and no missing function. */
export function checkScripts(files: TextFile[], release: string | undefined, host: Host): boolean {
  const checks = files.flatMap(({ path, text }) => {
    const { documents, diagnostics } = readDocuments(text)
    for (const diagnostic of diagnostics) host.stderr.write(formatDiagnostic(path, diagnostic))
    if (diagnostics.some(isError)) return { rows: [], passed: false }
    return documents.map((document) => checkDocument(document, path, release, host))
  })
  host.stdout.write(formatTable(checks.flatMap(({ rows }) => rows)))
  return checks.every(({ passed }) => passed)
}
