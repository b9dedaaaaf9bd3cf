import type { Plugin } from 'vite'

/**
 * Monaco imports these whichever features are registered, but never runs them here. At most it
 * extends them or asks `instanceof`. After an upgrade of Monaco, check that this still holds.
 */
const unusedModules = [
  // No diff editor: a result's diff is plain HTML.
  'editor/browser/widget/diffEditor/diffEditorWidget',
  'editor/browser/widget/multiDiffEditor/multiDiffEditorWidget',
  // Drawing on the GPU and parsing with Tree-sitter are off.
  'editor/browser/gpu/viewGpuContext',
  'editor/browser/viewParts/gpuMark/gpuMark',
  'editor/browser/viewParts/rulersGpu/rulersGpu',
  'editor/browser/viewParts/viewLinesGpu/viewLinesGpu',
  'editor/common/model/tokens/treeSitter/treeSitterSyntaxTokenBackend',
  // A copy of Monaco's Worker for pages that cannot start one, where Rulepad cannot run either.
  'editor/common/services/editorWebWorker',
  // Features that are not registered, which the hover and the clipboard know of.
  'editor/contrib/colorPicker/browser/hoverColorPicker/hoverColorPickerParticipant',
  'editor/contrib/dropOrPasteInto/browser/copyPasteController',
  'editor/contrib/gotoSymbol/browser/link/goToDefinitionAtPosition',
  'editor/contrib/inlayHints/browser/inlayHintsHover',
  'editor/contrib/inlineCompletions/browser/hintsWidget/inlineCompletionsHintsWidget',
  // No toolbar has a drop-down list.
  'base/browser/ui/selectBox/selectBox',
  // Services that only such features ask for.
  'editor/standalone/browser/quickInput/standaloneQuickInputService',
  'platform/list/browser/listService',
]

/** Their texts describe settings, colours and context keys, for a settings editor that is not there. */
const describedModules = [
  'editor/common/config/editorConfigurationSchema',
  'editor/common/config/editorOptions',
  'editor/common/core/editorColorRegistry',
  'editor/common/editorContextKeys',
  'editor/contrib/symbolIcons/browser/symbolIcons',
  'platform/theme/common/colors/\\w+',
]

const among = (modules: string[]): RegExp =>
  new RegExp(`/monaco-editor/esm/vs/(?:${modules.join('|')})\\.js$`)

/** Replaces each export of the unused modules by an empty class, which takes a fifth off the editor's download. */
const withoutUnused: Plugin = {
  name: 'rulepad:monaco-without-unused',
  apply: 'build',
  transform: {
    filter: { id: among(unusedModules) },
    handler(code) {
      const names = /^export { (.+) };$/m.exec(code)?.[1] ?? this.error('Its exports were not found.')
      return {
        code: names
          .split(', ')
          .map((name) => `export class ${name} {}`)
          .join('\n'),
        map: null,
      }
    },
  },
}

/** A whole sentence in `localize(number, …)`. Shorter texts may be labels. */
const description = /(?<=\blocalize\(\d+, )(["'])(?:\\.|(?!\1).){25,}\1/g

const withoutDescriptions: Plugin = {
  name: 'rulepad:monaco-without-descriptions',
  apply: 'build',
  transform: {
    filter: { id: among(describedModules) },
    handler: (code) => ({ code: code.replace(description, '""'), map: null }),
  },
}

export const leanMonaco = (): Plugin[] => [withoutUnused, withoutDescriptions]
