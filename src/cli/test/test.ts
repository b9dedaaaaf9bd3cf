import { CASES_FOLDER, CUSTOMIZATIONS_FILE } from '../../karmada/cases/folder.ts'
import { exitStatus, unfinished, verdictOf } from '../../text/verdict.ts'
import type { Host } from '../host.ts'
import { findFiles, isRulesFile } from '../read/project.ts'
import { runTask } from '../tasks.ts'
import type { TestFlags } from './in-turn.ts'
import { type SuiteReport, summaryOf, totalOf } from './totals.ts'

/** This file imports no engine, so that the threads load theirs while this one does. */
async function runAll(
  paths: string[],
  flags: TestFlags,
  host: Host,
): Promise<{ reports: SuiteReport[]; coverage?: string }> {
  const project = await findFiles(paths, host)
  const rules = project.filter(isRulesFile)
  const needsCases = flags.update || flags.coverage || flags.lcov !== undefined || flags.cases !== undefined
  if (needsCases || rules.length < 2 || paths.includes('-'))
    return (await import('./in-turn.ts')).testInTurn(project, flags, host)

  const run = { cwd: host.cwd, paths, format: flags.format, release: flags.karmadaVersion }
  const jobs = rules.map(({ path }) => ({ path, run }))
  const lost = ({ path }: { path: string }, reason: string): SuiteReport => {
    host.stderr.write(`error: the cases of ${path} could not be run: ${reason}\n`)
    return { ...totalOf([]), notRun: 1, printed: '' }
  }
  return { reports: await runTask('suite', jobs, host, { noun: 'Testing file', lost }) }
}

async function testOnce(paths: string[], flags: TestFlags, host: Host): Promise<number> {
  const { reports, coverage = '' } = await runAll(paths, flags, host)
  const total = totalOf(reports)
  const failures = total.failed + total.unreadable
  const isEmpty = total.passed + total.notRun + failures === 0
  if (isEmpty) {
    host.stderr.write(
      `error: found no test case. Name a folder that holds ${CUSTOMIZATIONS_FILE} beside ${CASES_FOLDER}/, or one above it, or give --cases.\n`,
    )
  }
  const ending = coverage + summaryOf(total)
  if (flags.format === 'junit') {
    host.stdout.write((await import('./junit.ts')).asJunit(reports))
    host.stderr.write(ending)
  } else host.stdout.write(reports.map(({ printed }) => printed).join('') + ending)
  const findings = failures > 0 || isEmpty ? [{ severity: 'error' as const }] : []
  return exitStatus(
    verdictOf({ findings, notChecked: total.notRun > 0 ? [unfinished('Some cases were not run.')] : [] }),
  )
}

export async function test(paths: string[], flags: TestFlags, host: Host): Promise<number> {
  const run = (): Promise<number> => testOnce(paths, flags, host)
  if (!flags.watch) return run()
  const { runOnChange } = await import('./watch.ts')
  return runOnChange([...paths, flags.cases ?? []].flat(), run, host)
}
