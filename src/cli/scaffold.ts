import { join } from 'node:path'
import { repositoryFiles } from '../karmada/cases/layout.ts'
import { readDocuments } from '../kube/documents.ts'
import type { Choices, Decision } from '../scaffold/decisions.ts'
import { scaffoldResource } from '../scaffold/scaffold.ts'
import { isError } from '../text/diagnostic.ts'
import { nearest } from '../text/nearest.ts'
import { counted } from '../text/words.ts'
import { CommandError, type Host } from './host.ts'
import { joined } from './read/bundled.ts'
import { formatDiagnostic, readFile, readNamedFiles } from './read/files.ts'
import { oneLine } from './terminal.ts'
import { saveFiles } from './write-file.ts'

interface ScaffoldFlags {
  crd?: string
  out?: string
  choose?: Choices
  dryRun?: boolean
}

/** A misspelt choice must not leave the guess in its place. */
function checkChoices(choices: Choices, decisions: Decision[]): void {
  for (const [id, option] of Object.entries(choices)) {
    const decision = decisions.find((each) => each.id === id)
    if (!decision) {
      const near = nearest(
        id,
        decisions.map((each) => each.id),
      )
      throw new CommandError(
        `There is no decision "${id}". ${near ? `Did you mean "${near}"?` : '--dry-run lists them.'}`,
      )
    }
    if (!decision.options.includes(option))
      throw new CommandError(`"${id}" has no option "${option}". Use one of: ${decision.options.join(', ')}.`)
  }
}

function describe({ id, topic, subject, options, labels, chosen, why }: Decision): string[] {
  const others = options.filter((option) => option !== chosen)
  return [
    `${topic}: ${subject} ${labels[chosen]}${why ? ` (${why})` : ''}`,
    `  --choose ${id}=${others.join(' | ')}`,
  ]
}

/** Writes a customization and its cases in Karmada's folder layout, and prints the guesses that matter most. */
export async function scaffold(paths: string[], flags: ScaffoldFlags, host: Host): Promise<void> {
  const { crd, out = '.', choose: choices = {}, dryRun } = flags
  if (paths.length === 0 && crd === undefined)
    throw new CommandError('Name a file of objects, or a CRD with --crd.')
  const objects = await readNamedFiles(paths, host)
  // Once they are joined, a line number would name no file.
  for (const { path, text } of objects) {
    const error = readDocuments(text).diagnostics.find(isError)
    if (error) throw new CommandError(formatDiagnostic(path, error).trimEnd())
  }
  const result = await scaffoldResource({
    object: joined(objects),
    crd: crd === undefined ? undefined : (await readFile(crd, host)).text,
    choices,
  })
  if ('error' in result) throw new CommandError(result.error)
  const { draft, cases, decisions, notes, remarks, question } = result
  checkChoices(choices, decisions)

  const shown = decisions.filter(({ id, isKey }) => dryRun || isKey || id in choices)
  const isEmpty = Object.keys(draft.scripts).length === 0
  const files = Object.entries(dryRun || isEmpty ? {} : repositoryFiles(draft, cases)).map(
    ([path, text]) => ({
      path: join(out, path),
      text,
      earlier: null,
    }),
  )
  saveFiles(files, host)
  const paragraphs = [
    remarks.map((remark) =>
      remark === question ? `${remark} If not, run this again with the --choose below.` : remark,
    ),
    shown.flatMap(describe),
    shown.length < decisions.length
      ? [`--dry-run lists ${counted(decisions.length - shown.length, 'more decision')}.`]
      : [],
    Object.entries(notes).map(([name, note]) => `${name in draft.scripts ? '' : 'No '}${name}: ${note}`),
    files.length > 0 ? [...files.map(({ path }) => `Wrote ${path}`), 'Check each line marked "Guess".'] : [],
  ]
  const text = paragraphs
    .filter(({ length }) => length > 0)
    .map((lines) => `${lines.map(oneLine).join('\n')}\n`)
  host.stdout.write(text.join('\n'))
  if (isEmpty && !dryRun) throw new CommandError(`There is nothing to write for ${draft.target.kind}.`)
}
