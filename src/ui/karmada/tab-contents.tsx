import type { ReactNode } from 'react'
import { deferred } from '../controls/layout/guarded.tsx'
import { Count, type Tab } from '../controls/layout/tabs.tsx'
import { Mark } from '../controls/messages/mark.tsx'
import { ProblemsCount } from '../controls/messages/problems-count.tsx'
import { useCaseReport, useInstalledReview, useReview } from './analysis.ts'
import { useDebugging } from './debugger/store.ts'
import type { SideTab } from './panels.ts'
import { ProblemsBadge, ProblemsPanel } from './problems/problems-panel.tsx'
import { ResultPanel } from './result/result-panel.tsx'

const Tests = deferred(() => import('./tests/tests-tab.tsx'), 'TestsTab')
const Fleet = deferred(() => import('./fleet/fleet-tab.tsx'), 'FleetTab')
const Conflicts = deferred(() => import('./conflicts/conflicts-tab.tsx'), 'ConflictsTab')
const Compare = deferred(() => import('./compare/compare-tab.tsx'), 'CompareTab')
const Debug = deferred(() => import('./debugger/debug-tab.tsx'), 'DebugTab')

function TestsBadge(): ReactNode {
  const verdicts = useCaseReport().value?.verdicts ?? []
  const notPassed = verdicts.filter(({ status }) => status !== 'passed')
  const failed = notPassed.filter((verdict) => !('notRun' in verdict))
  if (failed.length === 0 && notPassed.length > 0) return <Mark kind="unchecked" label="not all were run" />
  return <Count kind="error" of={failed.length} />
}

const FleetBadge = (): ReactNode => (
  <ProblemsCount findings={useReview().value?.findings.filter(({ story }) => story)} />
)

function ConflictsBadge(): ReactNode {
  return <Count kind="error" of={useInstalledReview().value?.report?.conflicts.length ?? 0} />
}

export const resultTab: Tab<'result'> = { id: 'result', label: 'Result', content: <ResultPanel /> }

export const sideTabs: Tab<SideTab>[] = [
  resultTab,
  { id: 'tests', label: 'Tests', badge: <TestsBadge />, content: <Tests /> },
  { id: 'fleet', label: 'Fleet', badge: <FleetBadge />, content: <Fleet /> },
  { id: 'conflicts', label: 'Conflicts', badge: <ConflictsBadge />, content: <Conflicts /> },
  { id: 'compare', label: 'Behaviour', content: <Compare /> },
]

const debugTab: Tab<'debug'> = { id: 'debug', label: 'Debug', content: <Debug /> }

/** Debug has a tab only while a call is open in it, beside the result that it explains. */
export const useSideTabs = (): Tab<SideTab>[] =>
  useDebugging() ? sideTabs.toSpliced(1, 0, debugTab) : sideTabs

export const problemsTab: Tab<'problems'> = {
  id: 'problems',
  label: 'Problems',
  badge: <ProblemsBadge />,
  content: <ProblemsPanel />,
}
