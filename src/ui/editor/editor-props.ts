import type { ReactNode } from 'react'
import type { Language } from '../controls/code/highlight.tsx'
import type { Annotations, Stop } from './annotations.ts'
import type { EditorDiagnostic } from './markers.ts'

export interface EditorProps {
  /** Names the text and its undo history, as in `script/Retain`. */
  path: string
  /** Sets the undo history apart, where one pane shows several texts in turn. */
  history?: string
  language: Language
  /** The name a screen reader gives the editor. */
  label: string
  value: string
  onChange?: (value: string) => void
  /** Undefined keeps the marks that are there, as is right while an answer is stale. */
  diagnostics?: EditorDiagnostic[]
  annotations?: Annotations
  /** Given while a run of this text is being stepped through. */
  stop?: Stop
  onBreakpoint?: (line: number) => void
  readOnly?: boolean
  /** Grows with its text instead of filling its parent. */
  fitContent?: boolean
  /** Shown over the editor while it is empty. */
  placeholder?: ReactNode
}
