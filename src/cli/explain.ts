import {
  type Explanation,
  explainIncident,
  type Incident,
  incidentVerdict,
} from '../fleet/incident/explain.ts'
import { readCustomizations } from '../karmada/customization/read.ts'
import { exitStatus } from '../text/verdict.ts'
import { counted } from '../text/words.ts'
import type { ChainFlags } from './flags.ts'
import { CommandError, type Host } from './host.ts'
import { joined, readBundled } from './read/bundled.ts'
import { formatLocated, placeOf } from './read/files.ts'
import { findFiles } from './read/project.ts'
import { oneLine } from './terminal.ts'

function describe({ template, causes, notes, notChecked }: Explanation): string[] {
  const listed = causes.flatMap(({ message, effect, file }, index) => [
    `  ${index + 1}. ${message}`,
    ...(effect ? [`     ${effect}`] : []),
    ...(file ? [`     at ${placeOf(file.path, file)}`] : []),
  ])
  return [
    `${template}: ${causes.length > 0 ? counted(causes.length, 'cause') : 'no cause found in what was given'}`,
    ...listed,
    ...notes.map((note) => `  Note: ${note}`),
    ...notChecked.map(({ message }) => `  Not checked: ${message}`),
  ]
}

const formats = {
  text: ({ explanations, notChecked }: Incident): string =>
    [...explanations.flatMap(describe), ...notChecked.map(({ message }) => `Not checked: ${message}`)]
      .map((line) => `${oneLine(line)}\n`)
      .join(''),

  json({ explanations, notChecked, errors }: Incident): string {
    const causes = explanations.flatMap(({ template, causes }) =>
      causes.map(({ testCase: _, range: __, differences, ...cause }) => ({
        template,
        ...cause,
        differences: differences.map(({ path, before = null, after = null }) => ({
          path,
          stored: before,
          wanted: after,
        })),
      })),
    )
    const templates = explanations.map(({ template, notes, notChecked }) => ({ template, notes, notChecked }))
    return `${JSON.stringify({ causes, templates, notChecked, errors }, null, 2)}\n`
  },
}

interface ExplainFlags extends ChainFlags {
  format: keyof typeof formats
}

/** Gives 1 for a cause or a file that cannot be read, and 2 for a replay that could not finish. */
export async function explain(paths: string[], flags: ExplainFlags, host: Host): Promise<number> {
  const found = (await findFiles(paths, host)).filter(({ isManifest }) => isManifest)
  const files = await Promise.all(found.map((file) => file.read()))
  const { customizations: bundled } = readCustomizations(joined(await readBundled(flags, host)))
  const incident = await explainIncident(files, { bundled, release: flags.karmadaVersion })
  incident.errors.unshift(...files.flatMap(({ path, error }) => (error ? [{ ...error, path }] : [])))

  if (flags.format === 'text') host.stderr.write(formatLocated(incident.errors))
  if (incident.explanations.length === 0 && incident.errors.length === 0) {
    throw new CommandError(`found no template, binding, Work or member object in ${paths.join(', ')}`)
  }
  host.stdout.write(formats[flags.format](incident))
  return exitStatus(incidentVerdict(incident, incident.explanations))
}
