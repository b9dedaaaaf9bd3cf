import { type ComponentType, type ReactNode, useEffect } from 'react'
import { create } from 'zustand'
import { LineIndex } from '../../text/positions.ts'
import { Guarded } from '../controls/layout/guarded.tsx'
import { firstAnswer } from '../store/answers.ts'
import { embedded, readOnly as readOnlyEmbed } from '../store/environment.ts'
import type { EditorProps } from './editor-props.ts'
import { useEditorRequest } from './requests.ts'
import './editor.css'

const useMonaco = create<{ Editor?: ComponentType<EditorProps> }>(() => ({}))

let loading: Promise<void> | undefined

/** Whoever is typing in a text area goes on in Monaco, at the same place. */
function handOverFocus(): void {
  const area = document.querySelector<HTMLTextAreaElement>('.editor-plain:focus')
  const path = area?.parentElement?.dataset.editor
  if (!area || !path) return
  const select = new LineIndex(area.value).rangeAt(area.selectionStart, area.selectionEnd)
  useEditorRequest.setState({ request: { path, select } })
}

/** The first result has the network to itself. If Monaco cannot be loaded, the plain text areas stay. */
function loadMonaco(): void {
  loading ??= firstAnswer
    .then(async () => {
      const { MonacoEditor } = await import('./monaco-editor.tsx')
      handOverFocus()
      useMonaco.setState({ Editor: MonacoEditor })
    })
    .catch((error) => console.error('The editor could not be loaded.', error))
}

export function whenEditorLoaded(run: () => void): void {
  useMonaco.subscribe(({ Editor }, before) => Editor !== before.Editor && run())
}

/** The first result and then the editor come before any other code is fetched. */
export const afterEditor = (): Promise<void> => firstAnswer.then(() => loading)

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
  useEffect(loadMonaco, [])
  const Editor = Loaded ?? PlainEditor
  const fitContent = props.fitContent || embedded
  return (
    <div className={fitContent ? 'editor fit' : 'editor'} data-editor={props.path}>
      <Editor {...props} fitContent={fitContent} readOnly={props.readOnly || readOnlyEmbed} />
      {props.value === '' && props.placeholder && (
        <div className="editor-placeholder">
          <Guarded>{props.placeholder}</Guarded>
        </div>
      )}
    </div>
  )
}
