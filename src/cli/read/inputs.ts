import { type Customization, readCustomizations } from '../../karmada/customization/read.ts'
import { readObject } from '../../karmada/inputs/object.ts'
import { readStatusItems } from '../../karmada/inputs/status-items.ts'
import type { StatusItem } from '../../karmada/types.ts'
import type { JsonObject } from '../../kube/json.ts'
import { type Diagnostic, isError, type TextFile } from '../../text/diagnostic.ts'
import type { InputFlags } from '../flags.ts'
import { CommandError, type Host } from '../host.ts'
import { formatDiagnostic, readNamedFiles } from './files.ts'

/** A customization and the file that it came from. */
export type Filed = Customization & { path: string }

export interface InputFiles {
  customizations: TextFile[]
  desired?: TextFile[]
  observed?: TextFile[]
  status?: TextFile[]
}

export async function readInputFiles(flags: InputFlags, host: Host, needsRules = true): Promise<InputFiles> {
  const { filename = [], desiredFile, observedFile, statusFile } = flags
  if (needsRules && filename.length === 0)
    throw new CommandError('name the customizations with -f FILE, -f FOLDER or -f -')
  const optional = (path?: string): Promise<TextFile[]> | undefined =>
    path ? readNamedFiles([path], host) : undefined
  return {
    customizations: await readNamedFiles(filename, host, flags.recursive),
    desired: await optional(desiredFile),
    observed: await optional(observedFile),
    status: await optional(statusFile),
  }
}

/** Problems go to standard error, and an error among them ends the command. */
function report({ path }: TextFile, what: string, diagnostics: Diagnostic[], host: Host): void {
  for (const diagnostic of diagnostics) host.stderr.write(formatDiagnostic(path, diagnostic))
  if (diagnostics.some(isError)) throw new CommandError(`fail to get ${what} from ${path}`)
}

export function customizationsIn(files: TextFile[], host: Host): Filed[] {
  return files.flatMap((file) => {
    const { customizations, diagnostics } = readCustomizations(file.text)
    report(file, 'customization object', diagnostics, host)
    return customizations.map((customization) => Object.assign(customization, { path: file.path }))
  })
}

export function objectIn(
  files: TextFile[] | undefined,
  input: 'desired' | 'observed',
  host: Host,
): { object: JsonObject; text: string } | undefined {
  if (!files) return undefined
  const found = files.flatMap((file) => {
    const { object, diagnostics } = readObject(file.text)
    report(file, `${input} object`, diagnostics, host)
    return object ? { object, text: file.text } : []
  })
  if (found.length === 1) return found[0]
  throw new CommandError(`fail to get ${input} object: get ${found.length} objects, expect one`)
}

/** No file means nil items, and an empty file an empty list. */
export const statusItemsIn = (files: TextFile[] | undefined, host: Host): StatusItem[] | undefined =>
  files?.flatMap((file) => {
    const { items = [], diagnostics } = readStatusItems(file.text)
    report(file, 'status items', diagnostics, host)
    return items
  })
