import { useEffect, useEffectEvent, useState } from 'react'
import { annotationDecorations, stopDecorations } from './annotations.ts'
import type { EditorProps } from './editor-props.ts'
import { monaco } from './monaco.ts'
import { useStable } from './use-stable.ts'

type Editor = monaco.editor.ICodeEditor | undefined
type Model = monaco.editor.ITextModel

export function useAnnotations(editor: Editor, model: Model, props: EditorProps): void {
  const annotations = useStable(props.annotations)
  const [columns, setColumns] = useState<number>()
  useEffect(() => {
    const listener = editor?.onDidLayoutChange((layout) => setColumns(layout.viewportColumn))
    return () => listener?.dispose()
  }, [editor])
  useEffect(() => {
    if (!editor || !annotations) return
    const decorations = annotationDecorations(
      model,
      annotations,
      columns ?? editor.getLayoutInfo().viewportColumn,
    )
    const shown = editor.createDecorationsCollection(decorations)
    return () => shown.clear()
  }, [editor, model, annotations, columns])
}

/** The debugger's current line, and a gutter for its breakpoints. */
export function useStop(editor: Editor, model: Model, props: EditorProps): void {
  const stop = useStable(props.stop)
  const toggle = useEffectEvent(
    (position: monaco.Position | null) => position && props.onBreakpoint?.(position.lineNumber),
  )
  useEffect(() => {
    if (!editor || !stop) return
    editor.updateOptions({ glyphMargin: true })
    const shown = editor.createDecorationsCollection(stopDecorations(model, stop))
    const listeners = [
      editor.onMouseDown(({ target }) => {
        if (target.type === monaco.editor.MouseTargetType.GUTTER_GLYPH_MARGIN) toggle(target.position)
      }),
      editor.onKeyDown(({ keyCode }) => keyCode === monaco.KeyCode.F9 && toggle(editor.getPosition())),
    ]
    return () => {
      shown.clear()
      editor.updateOptions({ glyphMargin: false })
      for (const listener of listeners) listener.dispose()
    }
  }, [editor, model, stop])

  const line = stop?.line
  useEffect(() => {
    if (line) editor?.revealLineInCenterIfOutsideViewport(line, monaco.editor.ScrollType.Immediate)
  }, [editor, line])
}
