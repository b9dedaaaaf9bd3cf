import { sizeRefusal } from '../../kube/limits.ts'
import { type Diagnostic, isError, type Severity } from '../../text/diagnostic.ts'
import { nearest } from '../../text/nearest.ts'
import type { Draft, Scripts } from '../model.ts'
import { type Operation, operationNames } from '../operations.ts'
import { exportDraft } from './export.ts'

const marker = /^\s*---@(name|apiVersion|kind|rule):(.*)$/s

/** karmadactl adds no newline after a script, so a marker can end the script's last line. */
const swallowedMarker = new RegExp(`(?<=\\S)(?=---@rule: (?:${operationNames.join('|')})$)`)

/** What karmadactl puts at the top of the file, and under each marker with `--show-doc`. */
const instructions =
  /^-- (Please edit the object below|and an empty file will abort|reopened with the relevant)/
const documentation = /^-- +This rule is used to /

const isComment = (line: string): boolean => line.trimStart().startsWith('--')
const isCode = (line: string): boolean => line.trim() !== '' && !isComment(line)

function splitLines(text: string): { text: string; number: number }[] {
  return text
    .replace(/^\ufeff/, '')
    .replace(/\r?\n$/, '')
    .split(/\r?\n/)
    .flatMap((line, i) => {
      const parts = marker.test(line) ? [line] : line.split(swallowedMarker)
      return parts.map((part) => ({ text: part, number: i + 1 }))
    })
}

/** Whether this is the Lua file of `karmadactl interpret --edit`: its first marker comes before any code. */
export function isEditFile(text: string): boolean {
  return marker.test(text.split('\n').find((line) => marker.test(line) || isCode(line)) ?? '')
}

/** Unlike karmadactl, this keeps comments: in their script, or else above the exported YAML. */
export function readEditFile(text: string): { draft?: Draft; diagnostics: Diagnostic[] } {
  const refusal = sizeRefusal(text)
  if (refusal) return { diagnostics: [refusal] }
  const diagnostics: Diagnostic[] = []
  const fields = { name: '', apiVersion: '', kind: '' }
  const header: string[] = []
  const sections = new Map<Operation, string[]>()
  let section = header

  for (const { text: line, number } of splitLines(text)) {
    const report = (id: Diagnostic['id'], severity: Severity, message: string): void => {
      const range = { start: { line: number, column: 1 }, end: { line: number, column: line.length + 1 } }
      diagnostics.push({ id, severity, message, range })
    }
    const [, key, rest = ''] = marker.exec(line) ?? []
    const value = rest.trim()
    const operation = operationNames.find((name) => name === value)
    if (key === 'name' || key === 'apiVersion' || key === 'kind') fields[key] = value
    else if (key && !operation) {
      const intended = nearest(value, operationNames)
      const advice = intended ? `Did you mean ${intended}?` : `Use one of: ${operationNames.join(', ')}.`
      report('unknown-rule', 'error', `There is no rule named "${value}". ${advice}`)
      section = []
    } else if (operation) {
      if (sections.has(operation)) report('repeated-rule', 'error', `${operation} has a second section here.`)
      section = []
      sections.set(operation, section)
    } else if (section === header && isCode(line)) {
      report('code-before-rule', 'error', 'Code must come after a `---@rule: OPERATION` line.')
      section = []
    } else section.push(line)
  }
  if (diagnostics.some(isError)) return { diagnostics }

  const scripts: Scripts = {}
  const notes = [header.filter((line) => !instructions.test(line))]
  for (const [operation, lines] of sections) {
    // As in karmadactl, comments alone do not enable an operation.
    if (lines.some(isCode)) scripts[operation] = `${lines.join('\n')}\n`
    else if (!documentation.test(lines[0] ?? '')) notes.push(lines)
  }
  const draft: Draft = {
    name: fields.name,
    target: { apiVersion: fields.apiVersion, kind: fields.kind },
    scripts,
  }
  const comments = notes.flat().flatMap((line) => (isComment(line) ? `#${line.trim().slice(2)}\n` : []))
  if (comments.some((comment) => comment !== '#\n')) draft.source = comments.join('') + exportDraft(draft)
  return { draft, diagnostics }
}

/** The comments above a document's first field, without their `#`. */
function headerComments(yaml: string): string[] {
  const lines = yaml.split(/\r?\n/).map((line) => line.trim())
  const end = lines.findIndex((line) => !/^(#|---$|$)/.test(line))
  return lines
    .slice(0, end < 0 ? undefined : end)
    .flatMap((line) => (line.startsWith('#') ? line.slice(1) : []))
}

export function writeEditFile({ name, target, scripts, source = '' }: Draft): string {
  const sections = operationNames.map((operation) => {
    const script = scripts[operation] ?? ''
    return `---@rule: ${operation}\n${script}${script === '' || script.endsWith('\n') ? '' : '\n'}`
  })
  return [
    ...headerComments(source).map((comment) => `--${comment}\n`),
    `---@name: ${name}\n---@apiVersion: ${target.apiVersion}\n---@kind: ${target.kind}\n`,
    ...sections,
  ].join('')
}
