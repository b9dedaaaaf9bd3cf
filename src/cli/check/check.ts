import { isError, type TextFile } from '../../text/diagnostic.ts'
import { exitStatus, type FailOn, verdictOf } from '../../text/verdict.ts'
import { CommandError, type Host } from '../host.ts'
import { asNote, formatLocated } from '../read/files.ts'
import { readManifests } from '../read/manifests.ts'
import { findFiles } from '../read/project.ts'
import { type ReviewFlags, readReviewInputs } from '../read/review-inputs.ts'
import { oneLine } from '../terminal.ts'
import { readBaseline, writeBaseline } from './baseline.ts'
import { fixFile, fixOf } from './fix.ts'
import { distinct, summedUp } from './gaps.ts'
import { asJson, type CheckReport, summaryOf, toAnnotation } from './report.ts'
import { reviewTexts } from './review.ts'

interface CheckFlags extends ReviewFlags {
  format: 'text' | 'json' | 'sarif' | 'github'
  failOn: FailOn
  details?: boolean
  allKinds?: boolean
  fix?: boolean
  baseline?: string
  writeBaseline?: string
}

async function print(report: CheckReport, { format, details }: CheckFlags, host: Host): Promise<unknown> {
  if (format === 'json') return host.stdout.write(asJson(report))
  if (format === 'sarif') return host.stdout.write(await (await import('./sarif.ts')).asSarif(report, host))
  const lines = [
    ...report.findings,
    ...(details ? report.notChecked.map(asNote) : summedUp(report.notChecked)),
  ]
  if (format === 'github') host.annotate?.(lines.map(toAnnotation).join(''))
  else host.stdout.write(formatLocated(lines))
  return host.stdout.write(summaryOf(report))
}

export async function check(paths: string[], flags: CheckFlags, host: Host): Promise<number> {
  const { allKinds = false } = flags
  let baseline = flags.baseline === undefined ? undefined : await readBaseline(flags.baseline, host)
  const manifests = await readManifests(await findFiles(paths, host))
  const { request, errors, warnings, gaps: ofInputs } = await readReviewInputs(manifests, flags, host)
  const gaps = [...ofInputs, ...(allKinds ? [] : manifests.passedOver)]
  const files = manifests.all
  const review = (texts: TextFile[]): Promise<CheckReport> =>
    reviewTexts(texts, { ...request, withoutFixes: !flags.fix }, allKinds, host)

  let reviewed = await review(files)
  const isEmpty = [reviewed.customizations, ...Object.values(reviewed.otherKinds ?? {})].every(
    (count) => count === 0,
  )
  if (isEmpty && ![...errors, ...reviewed.findings].some(isError)) {
    host.stderr.write(formatLocated([...reviewed.findings, ...summedUp([...gaps, ...reviewed.notChecked])]))
    const sought = `ResourceInterpreterCustomization${allKinds ? ', policy, CRD or Placement' : ''}`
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
  const findings = [...errors, ...reviewed.findings, ...warnings]
  const report: CheckReport = {
    ...reviewed,
    findings,
    notChecked: distinct([...unread, ...gaps, ...reviewed.notChecked]),
  }
  if (flags.writeBaseline !== undefined) {
    writeBaseline(flags.writeBaseline, findings, files, host)
    baseline = await readBaseline(flags.writeBaseline, host)
  }
  if (baseline) {
    const { fresh, gone } = baseline(findings, files)
    report.findings = fresh
    report.baseline = { hidden: findings.length - fresh.length, gone }
  }
  await print(report, flags, host)
  const judged = report.findings.filter(({ isAdvice }) => !isAdvice)
  return exitStatus(verdictOf({ ...report, findings: judged }), flags.failOn)
}
