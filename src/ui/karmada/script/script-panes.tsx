import { type ReactNode, useEffect, useRef } from 'react'
import { type Operation, operationNames } from '../../../karmada/operations.ts'
import { manualUrl } from '../../controls/manual-link.tsx'
import { CodeEditor } from '../../editor/code-editor.tsx'
import { useAnswer } from '../../store/answers.ts'
import { useCompact } from '../../store/environment.ts'
import { useWorkspace } from '../../store/workspaces.ts'
import { editScript, scriptPath, selectOperation } from '../actions.ts'
import { useReview, useRun } from '../analysis.ts'
import { toggleBreakpoint, useDebugging, useScriptStop } from '../debugger/store.ts'
import { Unset } from '../later.ts'
import { usePanels } from '../panels.ts'
import { ScriptBar } from './script-bar.tsx'

function ScriptPane({ operation, stacked }: { operation: Operation; stacked: boolean }): ReactNode {
  const script = useWorkspace('karmada', ({ draft }) => draft.scripts[operation] ?? '')
  const isCurrent = useWorkspace('karmada', (workspace) => workspace.operation === operation)
  const run = useRun(operation)
  const review = useReview()
  // The positions of stale findings would be wrong, but the run's own error is there at once.
  const marks =
    review.stale || !review.value
      ? [(run.value?.status === 'failed' && run.value.error) || []].flat()
      : review.value.findings
          .filter((finding) => finding.place === 'script' && finding.operation === operation && finding.range)
          .map((finding) => ({ ...finding, manual: finding.manual && manualUrl(finding.manual) }))
  const annotations = useAnswer('inspect', 'traceOperation', operation)
  const debugTabOpen = usePanels(({ side }) => side === 'debug')
  const debugging = useDebugging() && debugTabOpen
  const stop = useScriptStop(operation)

  const section = useRef<HTMLElement>(null)
  useEffect(() => {
    const element = section.current
    if (!stacked || !isCurrent || element?.contains(document.activeElement)) return
    // New editors above this one take their heights first.
    const frame = requestAnimationFrame(() => element?.scrollIntoView())
    return () => cancelAnimationFrame(frame)
  }, [stacked, isCurrent])

  return (
    <section
      ref={section}
      className="script-pane"
      aria-label={`${operation} pane`}
      data-current={isCurrent}
      onFocusCapture={() => isCurrent || selectOperation(operation)}
    >
      <ScriptBar operation={operation} stacked={stacked} />
      <CodeEditor
        path={scriptPath(operation)}
        language="lua"
        label={`${operation} script`}
        value={script}
        onChange={(text) => editScript(operation, text)}
        diagnostics={run.stale ? undefined : marks}
        annotations={debugging ? undefined : annotations.value}
        stop={debugging ? stop : undefined}
        onBreakpoint={(line) => toggleBreakpoint(operation, line)}
        fitContent={stacked}
        placeholder={<Unset operation={operation} />}
      />
    </section>
  )
}

export function ScriptPanes(): ReactNode {
  const current = useWorkspace('karmada', (workspace) => workspace.operation)
  const stacked = usePanels((panels) => panels.stacked)
  // The compact layout has no switch to turn it off.
  if (useCompact() || !stacked) return <ScriptPane operation={current} stacked={false} />
  return (
    <div className="stacked-scripts">
      {operationNames.map((operation) => (
        <ScriptPane key={operation} operation={operation} stacked />
      ))}
    </div>
  )
}
