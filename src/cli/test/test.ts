import { CASES_FOLDER, CUSTOMIZATIONS_FILE } from '../../karmada/cases/folder.ts'
import { exitStatus, unfinished, verdictOf } from '../../text/verdict.ts'
import type { Host } from '../host.ts'
import { findFiles, type ProjectFile } from '../read/project.ts'
import { saveReport } from '../write-file.ts'
import { coverageAsLcov, coverageAsText, lineHitsOf } from './coverage.ts'
import { asJunit } from './junit.ts'
import { countsOf, formatSuite, type RanSuite, summaryOf } from './report.ts'
import { runSuite } from './run-suite.ts'
import { suitesIn } from './suites.ts'

interface TestFlags {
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
    suites.push({ ...suite, results: await runSuite(suite, project, host) })
  }
  return suites
}

async function testOnce(paths: string[], flags: TestFlags, host: Host): Promise<number> {
  const project = await findFiles(paths, host)
  let suites = await runSuites(project, flags, host)
  if (flags.update) {
    const { updateCases } = await import('./update.ts')
    const results = suites.flatMap((suite) => suite.results)
    // A result may not repeat, so an updated case has to pass like any other.
    if (await updateCases(results, host)) suites = await runSuites(project, flags, host)
  }

  const { failed } = countsOf(suites)
  if (failed === 0 && suites.every(({ results }) => results.length === 0)) {
    host.stderr.write(
      `error: found no test case. Name a folder that holds ${CUSTOMIZATIONS_FILE} beside ${CASES_FOLDER}/, or one above it, or give --cases.\n`,
    )
  }
  const hits = flags.coverage || flags.lcov !== undefined ? lineHitsOf(suites) : undefined
  if (hits && flags.lcov !== undefined) saveReport(flags.lcov, coverageAsLcov(hits), /^SF:/m, host)
  const ending = (hits && flags.coverage ? coverageAsText(hits) : '') + summaryOf(suites)
  if (flags.format === 'junit') {
    host.stdout.write(asJunit(suites))
    host.stderr.write(ending)
  } else host.stdout.write(suites.map(formatSuite).join('') + ending)
  const results = suites.flatMap((suite) => suite.results)
  const notChecked = results.flatMap(({ status, reason }) => (status === 'not run' ? unfinished(reason) : []))
  const findings = failed > 0 || results.length === 0 ? [{ severity: 'error' as const }] : []
  return exitStatus(verdictOf({ findings, notChecked }))
}

export async function test(paths: string[], flags: TestFlags, host: Host): Promise<number> {
  const run = (): Promise<number> => testOnce(paths, flags, host)
  if (!flags.watch) return run()
  const { runOnChange } = await import('./watch.ts')
  return runOnChange([...paths, flags.cases ?? []].flat(), run, host)
}
