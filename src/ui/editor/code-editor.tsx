import { type ComponentType, type ReactNode, useEffect } from 'react'
import { create } from 'zustand'
import { useAnswered } from '../store/answers.ts'
import { embedded, readOnly as readOnlyEmbed } from '../store/environment.ts'
import type { EditorProps } from './editor-props.ts'
import './editor.css'

const useMonaco = create<{ Editor?: ComponentType<EditorProps>; awaited?: boolean }>(() => ({}))

/** The first result has the network to itself, unless it is slow to come. */
const MONACO_PATIENCE_MS = 1500

/** If Monaco cannot be loaded, the plain text areas stay. */
function loadMonaco(): void {
  import('./monaco-editor.tsx').then(
    ({ MonacoEditor }) => useMonaco.setState({ Editor: MonacoEditor, awaited: false }),
    (error) => {
      console.error('The editor could not be loaded.', error)
      useMonaco.setState({ awaited: false })
    },
  )
}

export function whenEditorLoaded(run: () => void): void {
  useMonaco.subscribe(({ Editor }, before) => Editor !== before.Editor && run())
}

/** Whether a pane is waiting for Monaco, which has the network to itself after the first result. */
export const useEditorAwaited = (): boolean => useMonaco(({ awaited }) => awaited === true)

/** A text area lays out all of its text at once, which for megabytes takes minutes and gigabytes. */
const LONGEST_PLAIN_TEXT = 20_000

/** Stands in until Monaco is there. Of a long text it shows the start, and lets nobody change that. */
function PlainEditor({ label, value: whole, onChange, readOnly, fitContent }: EditorProps): ReactNode {
  const value = whole.slice(0, LONGEST_PLAIN_TEXT)
  return (
    <textarea
      className="editor-surface editor-plain"
      aria-label={label}
      value={value}
      onChange={(event) => onChange?.(event.target.value)}
      readOnly={readOnly || value !== whole}
      rows={fitContent ? value.split('\n').length : undefined}
      spellCheck={false}
      wrap="off"
    />
  )
}

export function CodeEditor(props: EditorProps): ReactNode {
  const { Editor: Loaded } = useMonaco()
  const answered = useAnswered()
  useEffect(() => {
    useMonaco.setState(({ awaited = true }) => ({ awaited }))
    setTimeout(loadMonaco, answered ? 0 : MONACO_PATIENCE_MS)
  }, [answered])

  const Editor = Loaded ?? PlainEditor
  const fitContent = props.fitContent || embedded
  return (
    <div className={fitContent ? 'editor fit' : 'editor'} data-editor={props.path}>
      <Editor {...props} fitContent={fitContent} readOnly={props.readOnly || readOnlyEmbed} />
      {props.value === '' && props.placeholder && (
        <div className="editor-placeholder">{props.placeholder}</div>
      )}
    </div>
  )
}
