import { useEffect, useEffectEvent, useRef, useState } from 'react'
import { annotationDecorations, stopDecorations } from './annotations.ts'
import type { EditorProps } from './editor-props.ts'
import { monaco } from './monaco.ts'
import { useStable } from './use-stable.ts'

type Editor = monaco.editor.ICodeEditor | undefined
type Model = monaco.editor.ITextModel

/** Monaco draws a line again whenever its note is replaced, so the notes that are the same stay. */
function replaceChanged(
  model: Model,
  ids: string[],
  wanted: monaco.editor.IModelDeltaDecoration[],
): string[] {
  const keyOf = (
    range: monaco.IRange | null,
    options: monaco.editor.IModelDecorationOptions | null,
  ): string =>
    [
      range?.startLineNumber,
      range?.startColumn,
      range?.endLineNumber,
      range?.endColumn,
      options?.after?.content,
    ].join()
  const missing = new Map(
    wanted.map((decoration) => [keyOf(decoration.range, decoration.options), decoration]),
  )
  const kept = new Set(
    ids.filter((id) => missing.delete(keyOf(model.getDecorationRange(id), model.getDecorationOptions(id)))),
  )
  return [
    ...kept,
    ...model.deltaDecorations(
      ids.filter((id) => !kept.has(id)),
      [...missing.values()],
    ),
  ]
}

export function useAnnotations(editor: Editor, model: Model, props: EditorProps): void {
  const annotations = useStable(props.annotations)
  const [columns, setColumns] = useState<number>()
  useEffect(() => {
    const listener = editor?.onDidLayoutChange((layout) => setColumns(layout.viewportColumn))
    return () => listener?.dispose()
  }, [editor])
  const shown = useRef<string[]>([])
  useEffect(() => {
    if (!editor) return
    const wanted = annotations
      ? annotationDecorations(model, annotations, columns ?? editor.getLayoutInfo().viewportColumn)
      : []
    shown.current = replaceChanged(model, shown.current, wanted)
  }, [editor, model, annotations, columns])
  useEffect(() => () => void model.deltaDecorations(shown.current.splice(0), []), [model])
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
