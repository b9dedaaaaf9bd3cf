import {
  afterTimeout,
  judgeFindings,
  judgeResults,
  MAX_TIMEOUTS,
  type Sought,
  type Verdict,
} from '../../karmada/cases/run.ts'
import { kindKey } from '../../karmada/chain/kinds.ts'
import { servers } from '../../karmada/customization/serving.ts'
import { interpretParsed } from '../../karmada/interpret.ts'
import { createKarmadaVm } from '../../karmada/run.ts'
import type { KarmadaVm } from '../../karmada/types.ts'
import { groupBy } from '../../text/collections.ts'
import type { Host } from '../host.ts'
import { asTestCase, type FiledCase, targetOfCase } from '../read/case-files.ts'
import type { Filed } from '../read/inputs.ts'
import { readManifests } from '../read/manifests.ts'
import type { ProjectFile } from '../read/project.ts'
import { explainFailure } from '../script-failure.ts'
import type { Suite } from './suites.ts'

export interface CaseResult {
  testCase: FiledCase
  status: 'passed' | 'failed' | 'not run'
  /** Why it did not pass, as lines of text. */
  reason: string
  /** With this as its `output`, the case would pass. */
  accepted?: string
  isTimeout?: boolean
}

async function formatDiff(expected: string, actual: string): Promise<string> {
  const { structuredPatch } = await import('diff')
  const patch = structuredPatch('', '', expected, actual, '', '', { maxEditLength: 2000 })
  if (!patch) return `expected:\n${expected}actual:\n${actual}`
  return `- expected\n+ actual\n\n${patch.hunks.map(({ lines }) => `${lines.join('\n')}\n`).join(' ...\n')}`
}

async function resultOf(testCase: FiledCase, verdict: Verdict, printed = ''): Promise<CaseResult> {
  if (verdict.status === 'passed') return { testCase, status: 'passed', reason: '' }
  if (verdict.status === 'error') {
    const reason = `${verdict.message}${verdict.finding ? ` [${verdict.finding}]` : ''}\n${printed}`
    return { testCase, status: verdict.notRun ? 'not run' : 'failed', reason }
  }
  const { note, expected, actual, accepted } = verdict
  const reason = `${note ? `${note}\n` : ''}${await formatDiff(expected, actual)}${printed}`
  return { testCase, status: 'failed', reason, accepted }
}

async function runCase(
  testCase: FiledCase,
  { customizations, release }: Suite,
  vm: KarmadaVm,
): Promise<CaseResult> {
  const { operation, args, expected } = testCase
  const outcome = interpretParsed(operation, customizations, args, { vm, release })
  const printed = outcome.output && `printed:\n${outcome.output}`
  if (outcome.results) return resultOf(testCase, judgeResults(operation, expected, outcome.results), printed)
  return {
    testCase,
    status: outcome.stage === 'not-checked' ? 'not run' : 'failed',
    reason: explainFailure(outcome, operation, customizations, args) + printed,
    isTimeout: outcome.error.includes('context deadline exceeded'),
  }
}

/** The review is loaded only for a case that was kept from a finding. */
async function examine(suite: Suite, cases: FiledCase[], project: ProjectFile[]): Promise<Sought> {
  const { reviewFiles } = await import('../../views/karmada/review-files.ts')
  const { targetSchema } = await import('../../crd/target-schema.ts')
  const { crds } = await readManifests(project)
  const files = suite.files.map((file) => ({ ...file, cases: cases.map(asTestCase) }))
  const { findings, notChecked } = await reviewFiles({ files, crds, objects: [], release: suite.release })
  const names = new Set(cases.flatMap((testCase) => serversOf(testCase, suite).map(({ name }) => name)))
  return {
    findings: findings.flatMap(({ operation, customization = '', ...finding }) =>
      operation && names.has(customization) ? { ...finding, operation } : [],
    ),
    notChecked: notChecked.filter(({ customization = '' }) => names.has(customization)),
    hasSchema: cases.every((each) => crds.some((text) => targetSchema(text, targetOfCase(each)))),
  }
}

export const serversOf = (testCase: FiledCase, { customizations }: Suite): Filed[] =>
  servers(customizations, targetOfCase(testCase), testCase.operation)

export async function runSuite(
  suite: Suite,
  project: ProjectFile[],
  progress?: Host['progress'],
): Promise<CaseResult[]> {
  const results: CaseResult[] = []
  for (const cases of groupBy(suite.cases, (each) => kindKey(targetOfCase(each)))) {
    // One VM serves all cases of a kind, as in Karmada's test suite.
    const vm = createKarmadaVm(suite.release)
    const timeouts = new Map<string, number>()
    let examination: Sought | undefined
    for (const testCase of cases) {
      progress?.(`${suite.name}: case ${results.length + 1} of ${suite.cases.length}`)
      const { operation } = testCase
      const timedOut = timeouts.get(operation) ?? 0
      let result = await (timedOut < MAX_TIMEOUTS
        ? runCase(testCase, suite, vm)
        : resultOf(testCase, afterTimeout))
      if (result.isTimeout) timeouts.set(operation, timedOut + 1)
      if (result.status === 'passed' && testCase.withoutFinding) {
        examination ??= await examine(suite, cases, project)
        result = await resultOf(testCase, judgeFindings(testCase, examination) ?? { status: 'passed' })
      }
      results.push(result)
    }
  }
  return results
}
