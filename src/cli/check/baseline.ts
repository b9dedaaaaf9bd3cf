import { dirname, relative, resolve, sep } from 'node:path'
import * as v from 'valibot'
import { readDocuments } from '../../kube/documents.ts'
import { describeDiagnostic, isError, type TextFile } from '../../text/diagnostic.ts'
import type { FileFinding } from '../../views/karmada/review-files.ts'
import { CommandError, type Host } from '../host.ts'
import { readFile, STDIN } from '../read/files.ts'
import { saveReport } from '../write-file.ts'

/** A problem is known by the code that it is on. A line's number moves, and a message may be reworded. */
const entrySchema = v.object({
  file: v.string(),
  customization: v.optional(v.string()),
  operation: v.optional(v.string()),
  id: v.string(),
  severity: v.string(),
  code: v.string(),
})
const baselineSchema = v.object({ version: v.literal(1), problems: v.array(entrySchema) })
type Entry = v.InferOutput<typeof entrySchema>

/** A file of JSON may be one line. */
const MAX_CODE_LENGTH = 200

const keyOf = ({ file, customization, operation, id, severity, code }: Entry): string =>
  JSON.stringify([file, customization, operation, id, severity, code])

/** Paths are relative to the baseline, so that it does not matter where the command is run. */
const nameIn = (baseline: string, path: string, host: Host): string =>
  path === STDIN
    ? path
    : relative(dirname(resolve(host.cwd, baseline)), resolve(host.cwd, path)).replaceAll(sep, '/')

function entryMaker(baseline: string, files: TextFile[], host: Host): (finding: FileFinding) => Entry {
  const lines = new Map(files.map(({ path, text }) => [path, text.split(/\r\n?|\n/)]))
  return ({ path, customization, operation, id, severity, range }) => {
    const file = nameIn(baseline, path, host)
    const line = (range && lines.get(path)?.[range.start.line - 1]) ?? ''
    const from = line.length > MAX_CODE_LENGTH ? (range?.start.column ?? 1) - 1 : 0
    const code = line
      .slice(from, from + MAX_CODE_LENGTH)
      .trim()
      .replace(/\s+/g, ' ')
    return { file, customization, operation, id, severity, code }
  }
}

export function writeBaseline(path: string, findings: FileFinding[], files: TextFile[], host: Host): void {
  const problems = findings.map(entryMaker(path, files, host)).sort((a, b) => (keyOf(a) < keyOf(b) ? -1 : 1))
  saveReport(path, `${JSON.stringify({ version: 1, problems }, null, 2)}\n`, /"problems":/, host)
}

/** Sorts out the findings that a baseline does not list. Each of its entries hides one. */
export type Baseline = (findings: FileFinding[], files: TextFile[]) => { fresh: FileFinding[]; gone: number }

export async function readBaseline(path: string, host: Host): Promise<Baseline> {
  const { documents, diagnostics } = readDocuments((await readFile(path, host)).text)
  const read = v.safeParse(baselineSchema, documents[0]?.value)
  if (!read.success) {
    const error = diagnostics.find(isError)
    const cause = error ? describeDiagnostic(error) : 'It is not a baseline.'
    throw new CommandError(`${path}: ${cause} Make one with --write-baseline.`)
  }
  const { problems } = read.output
  return (findings, files) => {
    const room = new Map<string, number>()
    for (const key of problems.map(keyOf)) room.set(key, (room.get(key) ?? 0) + 1)
    const entryOf = entryMaker(path, files, host)
    const fresh = findings.filter((finding) => {
      const key = keyOf(entryOf(finding))
      const left = room.get(key) ?? 0
      room.set(key, left - 1)
      return left <= 0
    })
    // An entry for a file that was not looked at is not gone.
    const checked = new Set(files.map((file) => nameIn(path, file.path, host)))
    const expected = problems.filter(({ file }) => checked.has(file)).map(keyOf)
    return {
      fresh,
      gone: [...new Set(expected)].reduce((sum, key) => sum + Math.max(0, room.get(key) ?? 0), 0),
    }
  }
}
