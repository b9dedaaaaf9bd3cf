import type { Completion } from '../../inspect/assist/complete.ts'
import type { Help } from '../../inspect/assist/help.ts'
import { findOperation } from '../../karmada/operations.ts'
import { call } from '../../worker/call.ts'
import type { Input, Method, Output } from '../../worker/engines.ts'
import { samplesFor } from '../../workspace/workspace.ts'
import { getWorkspace } from '../store/workspaces.ts'
import { pathOf } from './buffers.ts'
import { monaco } from './monaco.ts'

type Model = monaco.editor.ITextModel

async function askAt<M extends Method<'assist'>>(
  method: M,
  model: Model,
  position: monaco.Position,
): Promise<Output<'assist', M> | undefined> {
  const operation = findOperation(pathOf(model).replace('script/', ''))
  if (!operation) return undefined
  const workspace = getWorkspace('karmada')
  const question = {
    operation,
    script: model.getValue(),
    offset: model.getOffsetAt(position),
    samples: samplesFor(workspace, operation),
    crd: workspace.crd,
    target: workspace.draft.target,
  }
  const reply = await call('assist', method, question as Input<'assist', M>)
  return reply.status === 'done' ? reply.value : undefined
}

/** Markdown that shows as exactly this text. */
const verbatim = (text: string): string => text.replace(/\s+/g, ' ').replace(/[!-/:-@[-`{-~]/g, '\\$&')

const proseOf = (prose = ''): monaco.IMarkdownString => ({
  value: prose.replace(/`[^`]*`|[^`]+/g, (part) => (part.startsWith('`') ? part : verbatim(part))),
})

const explanationOf = ({ prose, text = '' }: Help): monaco.IMarkdownString =>
  prose ? proseOf(prose) : { value: verbatim(text) }

const rangeIn = (model: Model, start: number, end: number): monaco.Range =>
  monaco.Range.fromPositions(model.getPositionAt(start), model.getPositionAt(end))

const { Field, Function: Callable, Module, Variable, Keyword } = monaco.languages.CompletionItemKind
const kinds: Record<Completion['kind'], monaco.languages.CompletionItemKind> = {
  field: Field,
  function: Callable,
  module: Module,
  variable: Variable,
  keyword: Keyword,
}

interface SuggestController extends monaco.editor.IEditorContribution {
  cancelSuggestWidget(): void
}

/** Monaco would filter a list that comes late by the word that is being typed by then, though it is for an earlier one. */
function restartIfPassed(model: Model, askedAt: monaco.Position): void {
  const editor = monaco.editor.getEditors().find((each) => each.getModel() === model)
  const cursor = editor?.getPosition()
  const typedSince = cursor ? model.getValueInRange(monaco.Range.fromPositions(askedAt, cursor)) : ''
  if (!/\W/.test(typedSince)) return
  editor?.getContribution<SuggestController>('editor.contrib.suggestController')?.cancelSuggestWidget()
  if (/[a-z_]\w*$/i.test(typedSince))
    editor?.trigger('keyboard', 'editor.action.triggerSuggest', { auto: true })
}

monaco.languages.registerCompletionItemProvider('lua', {
  triggerCharacters: ['.', ':', '"', "'"],
  async provideCompletionItems(model, position, { triggerCharacter }, token) {
    const script = model.getValue()
    const cursor = model.getOffsetAt(position)
    // A closing quote or `..` is no request for a list, and Enter after it must stay a line break.
    if (triggerCharacter && !/(?:[^.]\.|[^:]:|\[["'])$/.test(script.slice(Math.max(cursor - 2, 0), cursor)))
      return undefined
    const completions = (await askAt('complete', model, position)) ?? []
    if (!token.isCancellationRequested) restartIfPassed(model, position)
    return {
      suggestions: completions.map((completion, order) => {
        const { label, kind, summary, insert, start, end } = completion
        return {
          label: { label, description: summary },
          kind: kinds[kind],
          documentation: explanationOf(completion),
          insertText: insert,
          range: { insert: rangeIn(model, start, cursor), replace: rangeIn(model, start, end) },
          // A key in brackets replaces the dot, which must not count against the match.
          filterText: script[start] === '.' && start < cursor ? `.${label}` : label,
          sortText: String(order).padStart(4, '0'),
        }
      }),
    }
  },
})

monaco.languages.registerHoverProvider('lua', {
  async provideHover(model, position) {
    const help = await askAt('hover', model, position)
    if (!help) return undefined
    const summary = {
      value: help.summary && `**${verbatim(help.summary).trim()}**${help.sampled ? ' in the input' : ''}`,
    }
    return { range: rangeIn(model, help.start, help.end), contents: [summary, explanationOf(help)] }
  },
})

monaco.languages.registerSignatureHelpProvider('lua', {
  signatureHelpTriggerCharacters: ['(', ','],
  async provideSignatureHelp(model, position) {
    const help = await askAt('signatureHelp', model, position)
    if (!help) return undefined
    const parameters = help.parameters.map(
      ({ start, end, description }): monaco.languages.ParameterInformation => ({
        label: [start, end],
        documentation: description && proseOf(description),
      }),
    )
    const signatures = [{ label: help.signature, documentation: proseOf(help.description), parameters }]
    return { value: { signatures, activeSignature: 0, activeParameter: help.active }, dispose() {} }
  },
})

monaco.editor.addKeybindingRule({
  keybinding: monaco.KeyCode.Tab,
  command: 'focusAndAcceptSuggestion',
  when: 'textInputFocus && suggestWidgetVisible && !suggestWidgetHasFocusedSuggestion',
})
