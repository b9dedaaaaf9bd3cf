import { existsSync } from 'node:fs'
import { join, resolve } from 'node:path'
import { repositoryFiles } from '../karmada/cases/layout.ts'
import { operationNames } from '../karmada/operations.ts'
import { readDocuments } from '../kube/documents.ts'
import { scaffoldResource } from '../scaffold/scaffold.ts'
import { isError } from '../text/diagnostic.ts'
import { CommandError, type Host } from './host.ts'
import { joined } from './read/bundled.ts'
import { formatDiagnostic, readFile, readNamedFiles } from './read/files.ts'
import { oneLine } from './terminal.ts'
import { saveFile } from './write-file.ts'

interface ScaffoldFlags {
  crd?: string
  out?: string
}

/** Writes a customization and its cases in Karmada's folder layout, and prints what was guessed. */
export async function scaffold(
  paths: string[],
  { crd, out = '.' }: ScaffoldFlags,
  host: Host,
): Promise<void> {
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
  })
  if ('error' in result) throw new CommandError(result.error)
  const { draft, cases, decisions, notes, remarks } = result
  const print = (lines: string[]): void =>
    void host.stdout.write(lines.map((line) => `${oneLine(line)}\n`).join(''))
  const unset = operationNames
    .filter((name) => !draft.scripts[name])
    .map((name) => `No ${name}: ${notes[name]}`)
  if (unset.length === operationNames.length) {
    print(unset)
    throw new CommandError(`There is nothing to write for ${draft.target.kind}.`)
  }

  const files = Object.entries(repositoryFiles(draft, cases)).map(([path, text]) => ({
    path: join(out, path),
    text,
  }))
  const existing = files.find(({ path }) => existsSync(resolve(host.cwd, path)))
  if (existing)
    throw new CommandError(
      `"${existing.path}" exists, and nothing was written. Choose another folder with --out.`,
    )
  for (const { path, text } of files) saveFile(path, text, host)
  print([
    ...decisions.map(
      ({ topic, subject, chosen, why }) => `${topic}: ${subject} ${chosen}${why ? ` (${why})` : ''}`,
    ),
    ...unset,
    ...remarks,
    '',
    ...files.map(({ path }) => `Wrote ${path}`),
    'Check each line marked "Guess".',
  ])
}
