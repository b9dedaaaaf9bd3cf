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
  // Services that only such features ask for.
  'editor/standalone/browser/quickInput/standaloneQuickInputService',
  'platform/list/browser/listService',
]

/** Replaces each export of those modules by an empty class, which takes a fifth off the editor's download. */
export const leanMonaco = (): Plugin => ({
  name: 'rulepad:lean-monaco',
  apply: 'build',
  transform: {
    filter: { id: new RegExp(`/monaco-editor/esm/vs/(?:${unusedModules.join('|')})\\.js$`) },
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
})
