import { isError } from '../../text/diagnostic.ts'
import { type FilesRequest, reviewFiles } from '../../views/karmada/review-files.ts'
import { joined, readBundled } from '../bundled.ts'
import { asTestCases, readCaseFiles, unusedCases } from '../case-files.ts'
import type { ChainFlags } from '../flags.ts'
import { CommandError, type Host } from '../host.ts'
import { readManifests } from '../manifests.ts'
import { findFiles } from '../project.ts'
import { asJson, asText, type CheckReport, countsOf } from './report.ts'

const formats = { text: asText, json: asJson }

interface CheckFlags extends ChainFlags {
  format: keyof typeof formats
  failOn: 'error' | 'warning' | 'unchecked'
}

async function reviewPaths(paths: string[], flags: CheckFlags, host: Host): Promise<CheckReport> {
  const { all, rules, crds, errors, gaps } = await readManifests(await findFiles(paths, host))
  const files: FilesRequest['files'] = []
  for (const { path, text, file } of rules) {
    const beside = await readCaseFiles(file.caseFiles())
    gaps.push(...unusedCases(beside))
    files.push({ path, text, cases: asTestCases(beside.cases) })
  }
  const reviewed = await reviewFiles({
    files,
    crds,
    objects: [],
    release: flags.karmadaVersion,
    bundled: joined(await readBundled(flags, host)),
    webhooks: joined(all.filter(({ text }) => text.includes('ResourceInterpreterWebhookConfiguration'))),
  })
  return {
    customizations: reviewed.customizations,
    findings: [...errors, ...reviewed.findings],
    notChecked: [...gaps, ...reviewed.notChecked],
  }
}

export async function check(paths: string[], flags: CheckFlags, host: Host): Promise<boolean> {
  const report = await reviewPaths(paths, flags, host)
  if (report.customizations === 0 && !report.findings.some(isError)) {
    throw new CommandError(`found no ResourceInterpreterCustomization in ${paths.join(', ')}`)
  }
  host.stdout.write(formats[flags.format](report))
  const { errors, warnings } = countsOf(report.findings)
  const faults = {
    error: errors,
    warning: errors + warnings,
    unchecked: errors + warnings + report.notChecked.length,
  }
  return faults[flags.failOn] === 0
}
