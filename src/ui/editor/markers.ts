import type { Diagnostic } from '../../text/diagnostic.ts'
import { monaco, toMonacoRange } from './monaco.ts'

export interface EditorDiagnostic extends Diagnostic {
  /** The address of its entry in the manual. */
  manual?: string
}

const severities = {
  error: monaco.MarkerSeverity.Error,
  warning: monaco.MarkerSeverity.Warning,
  info: monaco.MarkerSeverity.Info,
}

const shown = new WeakMap<monaco.editor.ITextModel, { version: number; diagnostics: EditorDiagnostic[] }>()

export function showDiagnostics(model: monaco.editor.ITextModel, diagnostics: EditorDiagnostic[]): void {
  shown.set(model, { version: model.getAlternativeVersionId(), diagnostics })
  const markers = diagnostics.flatMap(({ id, severity, message, range, manual }) => {
    const code = manual && { value: id, target: monaco.Uri.parse(manual) }
    return range ? [{ ...toMonacoRange(range), severity: severities[severity], message, code }] : []
  })
  monaco.editor.setModelMarkers(model, 'rulepad', markers)
}

monaco.languages.registerCodeActionProvider(['lua', 'yaml'], {
  provideCodeActions(model, selection) {
    const { version, diagnostics = [] } = shown.get(model) ?? {}
    // A fix's positions hold only for the text it was made for.
    const current = version === model.getAlternativeVersionId() ? diagnostics : []
    const actions = current.flatMap(({ range, fix }): monaco.languages.CodeAction[] => {
      if (!fix || !range || range.start.line > selection.endLineNumber) return []
      if (range.end.line < selection.startLineNumber) return []
      const edits = fix.edits.map((edit) => ({
        resource: model.uri,
        versionId: model.getVersionId(),
        textEdit: { range: toMonacoRange(edit.range), text: edit.text },
      }))
      return [{ title: fix.title, kind: 'quickfix', isPreferred: true, edit: { edits } }]
    })
    return { actions, dispose: () => {} }
  },
})
