import { oncePer } from '../../text/collections.ts'
import type { Host } from '../host.ts'
import { findFiles } from '../read/project.ts'
import { suiteElement } from './junit.ts'
import { countsOf, formatSuite, type RanSuite } from './report.ts'
import { runSuite } from './run-suite.ts'
import { suiteOf } from './suites.ts'
import type { SuiteReport } from './totals.ts'

export interface SuiteJob {
  /** Of the customizations file. */
  path: string
  /** The command line, which all its jobs share. */
  run: { cwd: string; paths: string[]; format: 'text' | 'junit'; release?: string }
}

export const reportOf = (suite: RanSuite, format: SuiteJob['run']['format']): SuiteReport => ({
  ...countsOf(suite),
  printed: format === 'junit' ? suiteElement(suite) : formatSuite(suite),
})

/** Only files on disk are read this way, so the host's streams are not needed. */
const projectOf = oncePer(({ cwd, paths }: SuiteJob['run']) => findFiles(paths, { cwd } as Host))

export async function runSuiteJob({ path, run }: SuiteJob): Promise<SuiteReport> {
  const project = await projectOf(run)
  const file = project.find((each) => each.path === path)
  if (!file) throw new Error(`${path} was removed during the run`)
  const suite = { ...(await suiteOf(file)), release: run.release }
  return reportOf({ ...suite, results: await runSuite(suite, project) }, run.format)
}
