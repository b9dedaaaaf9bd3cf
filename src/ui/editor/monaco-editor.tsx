import {
  type KeyboardEvent,
  type ReactNode,
  useEffect,
  useEffectEvent,
  useLayoutEffect,
  useRef,
  useState,
} from 'react'
import { useCompact, useDark } from '../store/environment.ts'
import { useWorkspaceId } from '../store/workspaces.ts'
import { bufferFor, syncBuffer } from './buffers.ts'
import type { EditorProps } from './editor-props.ts'
import './lua-assist.ts'
import './lua-format.ts'
import './lua-indentation.ts'
import './yaml-paste.ts'
import { showDiagnostics } from './markers.ts'
import { monaco, toMonacoRange } from './monaco.ts'
import { useEditorRequest } from './requests.ts'
import { applyTheme } from './themes.ts'
import { useAnnotations, useStop } from './use-decorations.ts'
import { useStable } from './use-stable.ts'

type Editor = monaco.editor.IStandaloneCodeEditor

const TALLEST_FIT_PX = 640

const options: monaco.editor.IStandaloneEditorConstructionOptions = {
  model: null,
  autoIndent: 'full',
  automaticLayout: true,
  bracketPairColorization: { enabled: false },
  fixedOverflowWidgets: true,
  fontFamily: 'ui-monospace, "SF Mono", Menlo, Consolas, "Liberation Mono", monospace',
  guides: { indentation: false },
  hideCursorInOverviewRuler: true,
  lineHeight: 20,
  lineNumbersMinChars: 3,
  lineDecorationsWidth: 2,
  minimap: { enabled: false },
  overviewRulerBorder: false,
  padding: { top: 8, bottom: 8 },
  renderFinalNewline: 'on',
  renderLineHighlightOnlyWhenFocus: true,
  scrollBeyondLastColumn: 0,
  scrollBeyondLastLine: false,
  scrollbar: {
    alwaysConsumeMouseWheel: false,
    useShadows: false,
    verticalScrollbarSize: 10,
    horizontalScrollbarSize: 10,
  },
  // Nothing is selected until the user does it, so Enter stays a line break.
  suggest: { selectionMode: 'never', insertMode: 'replace' },
  wordBasedSuggestions: 'off',
  wrappingIndent: 'indent',
}

export function MonacoEditor(props: EditorProps): ReactNode {
  const { path, language, label, value, readOnly, fitContent } = props
  const container = useRef<HTMLDivElement>(null)
  const [editor, setEditor] = useState<Editor>()
  const workspaceId = useWorkspaceId()
  const dark = useDark()
  const compact = useCompact()
  const wordWrap = compact ? 'on' : 'off'
  const diagnostics = useStable(props.diagnostics)
  const request = useEditorRequest(({ request }) => (request?.path === path ? request : undefined))
  const buffer = bufferFor(props.history ? `${path}/${props.history}` : path, language)
  const onEdit = useEffectEvent((text: string) => props.onChange?.(text))

  useLayoutEffect(() => applyTheme(dark), [dark])
  useLayoutEffect(() => syncBuffer(buffer, workspaceId, value), [buffer, workspaceId, value])

  useLayoutEffect(() => {
    const element = container.current
    if (!element) return
    const created = monaco.editor.create(element, options)
    if (fitContent) {
      const fit = (): void => {
        element.style.height = `${Math.min(created.getContentHeight(), TALLEST_FIT_PX)}px`
      }
      created.onDidChangeModel(fit)
      created.onDidContentSizeChange(fit)
    }
    // The messages below grow while the user types, and must not cover the cursor.
    created.onDidLayoutChange(() => {
      const cursor = created.getPosition()
      if (cursor && created.hasTextFocus()) created.revealLine(cursor.lineNumber)
    })
    setEditor(created)
    return () => {
      // Suspense cleans up after a part that it hides, and shows it again with its state.
      setEditor(undefined)
      // Later than the clean-up below, which still reads the editor's view state.
      queueMicrotask(() => created.dispose())
    }
  }, [fitContent])

  useLayoutEffect(() => {
    if (!editor) return
    editor.setModel(buffer.model)
    editor.restoreViewState(buffer.viewState)
    // Until its first frame, the editor would ignore a click.
    editor.render()
    const listener = buffer.model.onDidChangeContent(() => {
      if (buffer.syncing) return
      buffer.text = buffer.model.getValue(monaco.editor.EndOfLinePreference.LF)
      onEdit(buffer.text)
    })
    return () => {
      buffer.viewState = editor.saveViewState()
      listener.dispose()
    }
  }, [editor, buffer])

  useLayoutEffect(
    () =>
      editor?.updateOptions({ ariaLabel: label, readOnly, wordWrap, fontSize: language === 'lua' ? 13 : 12 }),
    [editor, label, readOnly, wordWrap, language],
  )

  useEffect(() => diagnostics && showDiagnostics(buffer.model, diagnostics), [buffer, diagnostics])

  useAnnotations(editor, buffer.model, props)
  useStop(editor, buffer.model, props)

  useEffect(() => {
    if (!editor || !request) return
    useEditorRequest.setState({ request: undefined })
    editor.focus()
    if ('action' in request) void editor.getAction(request.action)?.run()
    else if ('select' in request) editor.setSelection(toMonacoRange(request.select))
    else if (request.reveal) {
      const start = toMonacoRange(request.reveal).getStartPosition()
      editor.setPosition(start)
      editor.revealPositionInCenterIfOutsideViewport(start)
    }
  }, [editor, request])

  const escaped = useRef(false)
  function letTabLeave(event: KeyboardEvent): void {
    // Kept from Monaco, the key moves the focus as it does anywhere else.
    if (event.key === 'Tab' && (escaped.current || value === '' || readOnly)) event.stopPropagation()
    if (event.key !== 'Shift') escaped.current = event.key === 'Escape'
  }

  return (
    <div
      ref={container}
      className="editor-surface"
      onKeyDownCapture={letTabLeave}
      onPointerDownCapture={() => {
        escaped.current = false
      }}
    />
  )
}
