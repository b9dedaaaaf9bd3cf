import { create } from 'zustand'
import type { Samples } from '../../../karmada/model.ts'
import type { Operation } from '../../../karmada/operations.ts'
import type { RunOptions } from '../../../karmada/types.ts'
import { selectOperation } from '../actions.ts'
import { showTab } from '../panels.ts'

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
  /** The line of the editor's script that the shown step is about to run. */
  line?: number
  breakpoints: Partial<Record<Operation, number[]>>
}

export const useDebugger = create<Debugger>(() => ({ breakpoints: {} }))

export function debugCall(
  operation: Operation,
  samples?: Samples,
  more: Omit<DebuggedCall, 'operation' | 'samples'> = {},
): void {
  useDebugger.setState({ call: { ...more, operation, samples }, line: undefined })
  selectOperation(operation)
  showTab('debug')
}

export const useDebugging = (): boolean => useDebugger(({ call }) => call !== undefined)

const none: number[] = []

/** What the editor of an operation's script marks. */
export const useScriptStop = (operation: Operation): { line?: number; breakpoints: number[] } => ({
  line: useDebugger(({ call, line }) => (call?.operation === operation ? line : undefined)),
  breakpoints: useDebugger(({ breakpoints }) => breakpoints[operation] ?? none),
})

export const toggleBreakpoint = (operation: Operation, line: number): void =>
  useDebugger.setState(({ breakpoints }) => {
    const lines = breakpoints[operation] ?? none
    const toggled = lines.includes(line) ? lines.filter((other) => other !== line) : [...lines, line]
    return { breakpoints: { ...breakpoints, [operation]: toggled } }
  })
