import type { ReactNode } from 'react'
import type { SampleProblem } from '../../../karmada/inputs/samples.ts'
import { type Operation, operationNames } from '../../../karmada/operations.ts'
import { type Diagnostic, isError } from '../../../text/diagnostic.ts'
import { inputTitles } from '../../../workspace/input-titles.ts'
import { Button } from '../../controls/button.tsx'
import { ManualLink } from '../../controls/manual-link.tsx'
import { type Problem, ProblemList } from '../../controls/problem-list.tsx'
import { Count } from '../../controls/tabs.tsx'
import { readOnly } from '../../store/environment.ts'
import { useWorkspace } from '../../store/workspaces.ts'
import { fixInput, showInInput, showInScript } from '../actions.ts'
import { useFindings, useInstalledReview, useRuns } from '../analysis.ts'
import { useFleetFindings } from '../fleet/use-fleet.ts'
import { showTab } from '../panels.ts'
import { listDiagnostics } from '../script/script-diagnostics.ts'
import { FindingActions } from './finding-actions.tsx'

const stoppedEarly: Diagnostic = {
  id: 'probes-stopped',
  severity: 'info',
  message:
    'The probes stopped early, because the input is large or the script is slow. There may be more to find.',
}

function inputProblem(operation: Operation, diagnostic: SampleProblem, stale: boolean): Problem {
  const { input, range, fix } = diagnostic
  return {
    diagnostic,
    place: inputTitles[input],
    show: () => showInInput(operation, input, range),
    actions: fix && input !== 'replicas' && !readOnly && (
      <Button variant="link" disabled={stale} onClick={() => fixInput(input, fix)}>
        {fix.title}
      </Button>
    ),
  }
}

/** The problems of the whole workspace, those of the operation on screen first. */
function useProblems(): { problems: Problem[]; stale: boolean } {
  const current = useWorkspace('karmada', (workspace) => workspace.operation)
  const runs = useRuns()
  const findings = useFindings()
  const review = useInstalledReview()
  const fleetFindings = useFleetFindings()

  const problems = new Map<string, Problem>()
  const add = (problem: Problem): void => {
    // Operations share inputs, so several may report the same problem with one.
    const key = `${problem.place} ${problem.diagnostic.range?.start.line} ${problem.diagnostic.message}`
    if (!problems.has(key)) problems.set(key, problem)
  }

  for (const operation of new Set([current, ...operationNames])) {
    const { value: run } = runs[operation]
    const { value: found } = findings[operation]
    const stale = runs[operation].stale || findings[operation].stale
    const failure = runs[operation].failure ?? findings[operation].failure
    for (const diagnostic of listDiagnostics(run, found?.findings ?? [])) {
      const actions = <FindingActions operation={operation} finding={diagnostic} stale={stale} />
      add({ diagnostic, place: operation, show: () => showInScript(operation, diagnostic.range), actions })
    }
    if (found?.stoppedEarly) add({ diagnostic: stoppedEarly, place: operation })
    if (failure) add({ diagnostic: { id: 'engine', severity: 'error', message: failure }, place: operation })
    for (const problem of run?.inputProblems ?? []) {
      if (problem.id !== 'missing-input') add(inputProblem(operation, problem, stale))
    }
    if (run?.mismatch && run.status !== 'unset') {
      add({
        diagnostic: { id: 'target-mismatch', severity: 'warning', message: run.mismatch.message },
        place: 'Target',
      })
    }
  }
  for (const diagnostic of fleetFindings) {
    const { id, operation, range } = diagnostic
    const actions = <ManualLink to={`fleet.html#${id}`}>{id}</ManualLink>
    add({ diagnostic, place: operation, show: () => showInScript(operation, range), actions })
  }
  for (const diagnostic of review.value?.refusals ?? []) {
    if (diagnostic.id === 'conflict')
      add({ diagnostic, place: 'Conflicts', show: () => showTab('conflicts') })
    else if (diagnostic.id !== 'syntax') add({ diagnostic, place: 'Customization' })
  }
  for (const diagnostic of review.value?.diagnostics ?? []) {
    add({ diagnostic, place: 'Installed customizations', show: () => showTab('conflicts') })
  }

  const answers = [...Object.values(runs), ...Object.values(findings), review]
  return { problems: [...problems.values()], stale: answers.some(({ stale }) => stale) }
}

export function ProblemsPanel(): ReactNode {
  const { problems, stale } = useProblems()
  return (
    <div className="answered slow" aria-busy={stale}>
      <ProblemList problems={problems} />
    </div>
  )
}

export function ProblemsCount(): ReactNode {
  const counted = useProblems()
    .problems.map(({ diagnostic }) => diagnostic)
    .filter(({ severity }) => severity !== 'info')
  return <Count of={counted.length} kind={counted.some(isError) ? 'error' : 'plain'} />
}
