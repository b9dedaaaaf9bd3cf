import { Tabs as Radix } from 'radix-ui'
import { type ReactNode, useEffect, useRef } from 'react'
import { operationNames } from '../../../karmada/operations.ts'
import type { Finding } from '../../../views/review.ts'
import type { OperationRun } from '../../../worker/engines/karmada.ts'
import { Mark, type MarkKind } from '../../controls/mark.tsx'
import { focusQuietly } from '../../controls/tabs.tsx'
import type { Answer } from '../../store/answers.ts'
import { embedded } from '../../store/environment.ts'
import { useWorkspace } from '../../store/workspaces.ts'
import { useReview, useRuns } from '../analysis.ts'
import { usePanels } from '../panels.ts'

function stateOf({ value: run, failure }: Answer<OperationRun>, findings: Finding[]): [MarkKind, string] {
  if (failure || run?.status === 'failed') return ['error', 'failing']
  if (!run) return ['pending', 'running']
  if (run.status === 'unset') return ['unset', 'unset']
  if (run.status === 'no-input') return ['pending', 'waiting for an input']
  if (run.mismatch) return ['warning', 'not run for this object']
  const warned = findings.some(({ severity }) => severity !== 'info')
  return warned ? ['warning', 'passing, with warnings'] : ['ok', 'passing']
}

export function OperationList(): ReactNode {
  const runs = useRuns()
  const findings = (useReview().value?.findings ?? []).filter(({ place }) => place === 'script')
  const current = useWorkspace('karmada', (workspace) => workspace.operation)
  const scripts = useWorkspace('karmada', ({ draft }) => draft.scripts)
  const listed = operationNames.filter(
    (operation) => !embedded || operation === current || scripts[operation],
  )

  const list = useRef<HTMLDivElement>(null)
  useEffect(() => {
    // scrollIntoView would also scroll a page that embeds this one.
    const tab = list.current?.querySelector<HTMLElement>(`[aria-label="${current}"]`)
    if (tab)
      list.current?.scrollTo({ left: tab.offsetLeft - (list.current.clientWidth - tab.offsetWidth) / 2 })
  }, [current])

  return (
    <Radix.List ref={list} className="operation-list" aria-label="Operations">
      {listed.map((operation) => {
        const [kind, state] = stateOf(
          runs[operation],
          findings.filter((each) => each.operation === operation),
        )
        return (
          <Radix.Trigger
            key={operation}
            value={operation}
            aria-label={operation}
            title={state}
            data-mark={kind}
            onMouseDown={focusQuietly}
          >
            <Mark kind={kind} label={state} />
            {operation}
          </Radix.Trigger>
        )
      })}
    </Radix.List>
  )
}

export function StackToggle(): ReactNode {
  const stacked = usePanels((panels) => panels.stacked)
  return (
    <label className="stack-toggle">
      <input type="checkbox" checked={stacked} onChange={() => usePanels.setState({ stacked: !stacked })} />
      Show all stacked
    </label>
  )
}
