import type { Host } from '../host.ts'
import type { ProjectFile } from '../read/project.ts'
import { saveReport } from '../write-file.ts'
import { coverageAsLcov, coverageAsText, lineHitsOf } from './coverage.ts'
import type { RanSuite } from './report.ts'
import { runSuite } from './run-suite.ts'
import { reportOf } from './suite-job.ts'
import { suitesIn } from './suites.ts'
import type { SuiteReport } from './totals.ts'

export interface TestFlags {
  format: 'text' | 'junit'
  cases?: string
  karmadaVersion?: string
  coverage?: boolean
  lcov?: string
  update?: boolean
  watch?: boolean
}

async function runSuites(project: ProjectFile[], flags: TestFlags, host: Host): Promise<RanSuite[]> {
  const suites: RanSuite[] = []
  for await (const read of suitesIn(project, flags.cases, host)) {
    const suite = { ...read, release: flags.karmadaVersion }
    suites.push({ ...suite, results: await runSuite(suite, project, host.progress) })
  }
  return suites
}

/** Runs all suites in this thread, where their cases are at hand for `--update` and for coverage. */
export async function testInTurn(
  project: ProjectFile[],
  flags: TestFlags,
  host: Host,
): Promise<{ reports: SuiteReport[]; coverage?: string }> {
  let suites = await runSuites(project, flags, host)
  if (flags.update) {
    const { updateCases } = await import('./update.ts')
    const results = suites.flatMap((suite) => suite.results)
    // A result may not repeat, so an updated case has to pass like any other.
    if (await updateCases(results, host)) suites = await runSuites(project, flags, host)
  }
  const hits = flags.coverage || flags.lcov !== undefined ? lineHitsOf(suites) : undefined
  if (hits && flags.lcov !== undefined) saveReport(flags.lcov, coverageAsLcov(hits), /^SF:/m, host)
  return {
    reports: suites.map((suite) => reportOf(suite, flags.format)),
    coverage: hits && flags.coverage ? coverageAsText(hits) : undefined,
  }
}
