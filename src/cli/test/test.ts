import { CASES_FOLDER, CUSTOMIZATIONS_FILE } from '../../karmada/cases/folder.ts'
import type { Host } from '../host.ts'
import { findFiles } from '../project.ts'
import { countsOf, formatSuite, type RanSuite, summaryOf } from './report.ts'
import { runSuite } from './run-suite.ts'
import { suitesIn } from './suites.ts'

export async function test(paths: string[], host: Host): Promise<boolean> {
  const project = await findFiles(paths, host)
  const suites: RanSuite[] = []
  for await (const suite of suitesIn(project)) {
    const ran = { ...suite, results: await runSuite(suite, project, host) }
    host.stdout.write(formatSuite(ran))
    suites.push(ran)
  }
  const { passed, failed } = countsOf(suites)
  if (passed + failed === 0) {
    host.stderr.write(
      `error: found no test case. Name a folder that holds ${CUSTOMIZATIONS_FILE} beside ${CASES_FOLDER}/, or one above it.\n`,
    )
  }
  host.stdout.write(summaryOf(suites))
  return (
    passed > 0 &&
    failed === 0 &&
    suites.every(({ results }) => results.every(({ status }) => status === 'passed'))
  )
}
