import { useEffect } from 'react'
import { create } from 'zustand'
import type { Samples } from '../../../karmada/model.ts'
import { type Operation, operationNames } from '../../../karmada/operations.ts'
import type { RunOptions } from '../../../karmada/types.ts'
import { useEngine } from '../../store/answers.ts'
import { useWorkspace, useWorkspaces } from '../../store/workspaces.ts'
import { selectOperation } from '../actions.ts'
import { type SideTab, showTab, usePanels } from '../panels.ts'
import { afterEdit, onStops } from './breakpoints.ts'
import type { Position } from './position.ts'

/** A call to step through. It is recorded again whenever its script or inputs change. */
export interface DebuggedCall extends Pick<RunOptions, 'now' | 'keyOrder'> {
  operation: Operation
  /** Absent: those in the input panes. */
  samples?: Samples
  /** Absent: the one in the editor. */
  script?: string
  /** Where the inputs come from, to follow "on": `the case "scaled down"`. */
  origin?: string
}

interface Debugger {
  call?: DebuggedCall
  /** The tab to go back to. */
  opener: SideTab
  /** Absent until the user moves. */
  position?: Position
  /** The line on show, and the text that it is a line of. */
  stop?: { operation: Operation; line: number; script: string }
  breakpoints: Partial<Record<Operation, number[]>>
}

export const useDebugger = create<Debugger>(() => ({ opener: 'result', breakpoints: {} }))

export function debugCall(
  operation: Operation,
  samples?: Samples,
  more: Omit<DebuggedCall, 'operation' | 'samples'> = {},
): void {
  const { side } = usePanels.getState()
  const opener = side === 'debug' ? useDebugger.getState().opener : side
  useDebugger.setState({
    call: { ...more, operation, samples },
    opener,
    position: undefined,
  })
  selectOperation(operation)
  showTab('debug')
}

export function stopDebugging(): void {
  const { opener } = useDebugger.getState()
  const { side, compact } = usePanels.getState()
  usePanels.setState({
    side: side === 'debug' ? opener : side,
    compact: compact === 'debug' ? opener : compact,
  })
  useDebugger.setState({ call: undefined, stop: undefined })
}

useWorkspaces.subscribe(({ open: { karmada: now } }, { open: { karmada: before } }) => {
  if (now?.id !== before?.id) {
    useDebugger.setState({ opener: 'result', breakpoints: {} })
    return stopDebugging()
  }
  for (const operation of operationNames) {
    const { breakpoints } = useDebugger.getState()
    const [old, edited] = [before, now].map((open) => open?.workspace.draft.scripts[operation])
    const lines = old !== edited && breakpoints[operation]
    if (lines)
      useDebugger.setState({ breakpoints: { ...breakpoints, [operation]: afterEdit(lines, old, edited) } })
  }
})

export const useDebugging = (): boolean => useDebugger(({ call }) => call !== undefined)

const none: number[] = []

/** Those on a line that cannot stop are moved, once the script's stops are known. */
function useBreakpoints(operation: Operation, script: string | undefined): number[] {
  const breakpoints = useDebugger((state) => state.breakpoints[operation] ?? none)
  const asked = useDebugging() ? script : undefined
  const { value, stale } = useEngine('debug', 'stopsIn', asked, { key: operation, background: true })
  const stops = (!stale && value) || none
  useEffect(() => {
    if (stops.length > 0 && breakpoints.some((line) => !stops.includes(line)))
      setBreakpoints(operation, onStops(breakpoints, stops))
  }, [operation, breakpoints, stops])
  return breakpoints
}

/** What the editor of an operation's script marks. */
export function useScriptStop(operation: Operation): { line?: number; breakpoints: number[] } {
  const script = useWorkspace('karmada', ({ draft }) => draft.scripts[operation])
  // In sight, the debugger follows an edit by itself, and a mark that came and went would scroll the editor.
  const isFollowed = usePanels(({ side, compact }) => side === 'debug' && compact === 'debug')
  return {
    line: useDebugger(({ stop }) =>
      stop?.operation === operation && (isFollowed || stop.script === script) ? stop.line : undefined,
    ),
    breakpoints: useBreakpoints(operation, script),
  }
}

const setBreakpoints = (operation: Operation, lines: number[]): void =>
  useDebugger.setState(({ breakpoints }) => ({ breakpoints: { ...breakpoints, [operation]: lines } }))

export function toggleBreakpoint(operation: Operation, line: number): void {
  const lines = useDebugger.getState().breakpoints[operation] ?? none
  setBreakpoints(operation, lines.includes(line) ? lines.filter((other) => other !== line) : [...lines, line])
}
