import { isError } from '../../text/diagnostic.ts'
import { type FileFinding, type FilesRequest, reviewFiles } from '../../views/karmada/review-files.ts'
import { CommandError, type Host } from '../host.ts'
import { readManifests } from '../manifests.ts'
import { findFiles } from '../project.ts'
import { readSurroundings, type SurroundingFlags, type Surroundings } from '../surroundings.ts'
import { oneLine } from '../terminal.ts'
import { type Baseline, readBaseline, writeBaseline } from './baseline.ts'
import { fixFile, fixOf } from './fix.ts'
import { asGithub, asJson, asText, type CheckReport, countsOf } from './report.ts'
import { asSarif } from './sarif.ts'

const formats = { text: asText, json: asJson, sarif: asSarif, github: asGithub }

interface CheckFlags extends SurroundingFlags {
  format: keyof typeof formats
  failOn: 'error' | 'warning' | 'unchecked'
  fix?: boolean
  baseline?: string
  writeBaseline?: string
}

async function review({ request, errors, gaps }: Surroundings, host: Host): Promise<CheckReport> {
  const { customizations, findings, notChecked } = await reviewFiles({
    ...request,
    onProgress: (path, done, total) => host.progress?.(`${done + 1} of ${total}: ${path}`),
  })
  // The baseline may hide the error, and the file must not then look checked.
  const unread = errors.map(({ path }) => ({ id: 'unreadable', message: 'This file was not read.', path }))
  return {
    customizations,
    findings: [...errors, ...findings],
    notChecked: [...unread, ...gaps, ...notChecked],
  }
}

/** Changes the texts in `request` too. */
async function fixFiles(
  request: FilesRequest,
  findings: FileFinding[],
  onDisk: Set<string>,
  baseline: Baseline | undefined,
  host: Host,
): Promise<void> {
  const fixable = new Set(findings.filter(fixOf).map(({ path }) => path))
  for (const file of request.files.filter(({ path }) => fixable.has(path))) {
    const findingsIn = async (text: string): Promise<FileFinding[]> => {
      const files = [{ ...file, text }]
      const reviewed = await reviewFiles({ ...request, files })
      return baseline?.(reviewed.findings, files).fresh ?? reviewed.findings
    }
    if (onDisk.has(file.path)) file.text = await fixFile(file, findingsIn, host)
    else host.stderr.write(`${oneLine(file.path)}: not fixed, because it is not a file on disk.\n`)
  }
}

export async function check(paths: string[], flags: CheckFlags, host: Host): Promise<boolean> {
  let baseline = flags.baseline === undefined ? undefined : await readBaseline(flags.baseline, host)
  const manifests = await readManifests(await findFiles(paths, host))
  const surroundings = await readSurroundings(manifests, flags, host)
  const { files } = surroundings.request
  let report = await review(surroundings, host)
  if (report.customizations === 0 && !report.findings.some(isError)) {
    throw new CommandError(`found no ResourceInterpreterCustomization in ${paths.join(', ')}`)
  }
  if (flags.fix && report.findings.some(fixOf)) {
    const onDisk = new Set(manifests.rules.filter(({ file }) => file.isOnDisk).map(({ path }) => path))
    await fixFiles(surroundings.request, report.findings, onDisk, baseline, host)
    report = await review(surroundings, host)
  }
  if (flags.writeBaseline !== undefined) {
    writeBaseline(flags.writeBaseline, report.findings, files, host)
    baseline = await readBaseline(flags.writeBaseline, host)
  }
  if (baseline) {
    const { fresh, gone } = baseline(report.findings, files)
    report = { ...report, findings: fresh, baseline: { hidden: report.findings.length - fresh.length, gone } }
  }

  host.stdout.write(formats[flags.format](report, host))
  const { errors, warnings } = countsOf(report.findings)
  const unchecked = errors + warnings + report.notChecked.length
  return { error: errors, warning: errors + warnings, unchecked }[flags.failOn] === 0
}
