import { isError, type TextFile } from '../../text/diagnostic.ts'
import { CommandError, type Host } from '../host.ts'
import { asNote, formatLocated } from '../read/files.ts'
import { readManifests } from '../read/manifests.ts'
import { findFiles } from '../read/project.ts'
import { type ReviewFlags, readReviewInputs } from '../read/review-inputs.ts'
import { oneLine } from '../terminal.ts'
import { readBaseline, writeBaseline } from './baseline.ts'
import { fixFile, fixOf } from './fix.ts'
import { asGithub, asJson, asText, type CheckReport, countsOf } from './report.ts'
import { reviewTexts } from './review.ts'
import { asSarif } from './sarif.ts'

const formats = { text: asText, json: asJson, sarif: asSarif, github: asGithub }

interface CheckFlags extends ReviewFlags {
  format: keyof typeof formats
  failOn: 'error' | 'warning' | 'unchecked'
  allKinds?: boolean
  fix?: boolean
  baseline?: string
  writeBaseline?: string
}

function passes({ findings, notChecked }: CheckReport, { failOn }: CheckFlags): boolean {
  const { errors, warnings } = countsOf(findings.filter(({ isAdvice }) => !isAdvice))
  return (
    { error: errors, warning: errors + warnings, unchecked: errors + warnings + notChecked.length }[
      failOn
    ] === 0
  )
}

export async function check(paths: string[], flags: CheckFlags, host: Host): Promise<boolean> {
  const { allKinds = false } = flags
  let baseline = flags.baseline === undefined ? undefined : await readBaseline(flags.baseline, host)
  const manifests = await readManifests(await findFiles(paths, host))
  const { request, errors, gaps } = await readReviewInputs(manifests, flags, host)
  const files = manifests.all
  const review = (texts: TextFile[]): Promise<CheckReport> => reviewTexts(texts, request, allKinds, host)

  let reviewed = await review(files)
  const isEmpty = [reviewed.customizations, ...Object.values(reviewed.otherKinds ?? {})].every(
    (count) => count === 0,
  )
  if (isEmpty && ![...errors, ...reviewed.findings].some(isError)) {
    host.stderr.write(formatLocated([...reviewed.findings, ...gaps.map(asNote)]))
    const sought = `ResourceInterpreterCustomization${allKinds ? ', CRD or Placement' : ''}`
    const advice = !allKinds && request.crds.length > 0 ? '. To judge CRDs, add --all-kinds.' : ''
    throw new CommandError(`found no ${sought} in ${paths.join(', ')}${advice}`)
  }

  const fixable = new Set(flags.fix ? reviewed.findings.filter(fixOf).map(({ path }) => path) : [])
  for (const each of files.filter(({ path }) => fixable.has(path))) {
    const findingsIn = async (text: string): Promise<CheckReport['findings']> => {
      const texts = [{ path: each.path, text }]
      const { findings } = await review(texts)
      return baseline?.(findings, texts).fresh ?? findings
    }
    if (each.file.isOnDisk) each.text = await fixFile(each, findingsIn, host)
    else host.stderr.write(`${oneLine(each.path)}: not fixed, because it is not a file on disk.\n`)
  }
  if (fixable.size > 0) reviewed = await review(files)

  // A baseline may hide the error, and the file must not then look checked.
  const unread = errors.map(({ path }) => ({ id: 'unreadable', message: 'This file was not read.', path }))
  const findings = [...errors, ...reviewed.findings]
  const report = { ...reviewed, findings, notChecked: [...unread, ...gaps, ...reviewed.notChecked] }
  if (flags.writeBaseline !== undefined) {
    writeBaseline(flags.writeBaseline, findings, files, host)
    baseline = await readBaseline(flags.writeBaseline, host)
  }
  if (baseline) {
    const { fresh, gone } = baseline(findings, files)
    report.findings = fresh
    report.baseline = { hidden: findings.length - fresh.length, gone }
  }
  host.stdout.write(formats[flags.format](report, host))
  return passes(report, flags)
}
