import { manualPages } from 'virtual:manual-pages'
import { examples } from '../../../examples/catalog.ts'
import { type InputName, inputsOf, operationNames, operations } from '../../../karmada/operations.ts'
import { inputTitles } from '../../../workspace/input-titles.ts'
import { views } from '../../../workspace/workspace.ts'
import { manualUrl } from '../../controls/manual-link.tsx'
import { useEditorRequest } from '../../editor/requests.ts'
import { canPickFolder, pickFolder } from '../../folder/start.ts'
import { scriptPath, showField, showInInput, showInScript } from '../../karmada/actions.ts'
import { debugCall } from '../../karmada/debugger/store.ts'
import { showGuide, showProblems, showTab } from '../../karmada/panels.ts'
import { sideTabs } from '../../karmada/tab-contents.tsx'
import { saveCase } from '../../karmada/tests/case-actions.ts'
import { fileCommands, stepCommands } from '../../shell/shortcuts.ts'
import { viewLabels } from '../../shell/views.ts'
import { type Command, offeredCommands } from '../../store/commands.ts'
import { openDialog } from '../../store/dialogs.ts'
import { undoOnOffer } from '../../store/notices.ts'
import { openBlank, switchView } from '../../store/opening.ts'
import { getView, getWorkspace } from '../../store/workspaces.ts'

export type Listed = Command & { group: string }

export const isMac: boolean = navigator.userAgent.includes('Mac')

const formatKeys = navigator.userAgent.includes('Linux') ? 'Ctrl+Shift+I' : 'Shift+Alt+F'

const editorActions = [
  ['Complete', 'Ctrl+Space', 'editor.action.triggerSuggest'],
  ['Quick fix', 'Mod+.', 'editor.action.quickFix'],
  ['Next problem', 'F8', 'editor.action.marker.next'],
  ['Comment or uncomment', 'Mod+/', 'editor.action.commentLine'],
  ['Find', 'Mod+F', 'actions.find'],
  ['Format the script', formatKeys, 'editor.action.formatDocument'],
] as const

const inEditor = (path: string): Command[] =>
  editorActions
    .filter(([, keys]) => keys !== formatKeys || path.startsWith('script/'))
    .map(([title, keys, action]) => ({
      title,
      keys,
      run: () => useEditorRequest.setState({ request: { path, action } }),
    }))

/** In the operation on screen or, if that does not take the input, the first that does. */
function showInput(input: InputName): void {
  const taker = [getWorkspace('karmada').operation, ...operationNames].find((operation) =>
    inputsOf(operation).includes(input),
  )
  if (taker) showInInput(taker, input)
}

const karmadaGroups = (): Record<string, Command[]> => ({
  Operation: [
    ...stepCommands,
    ...operationNames.map((name) => {
      const { luaFunction } = operations[name]
      return {
        title: luaFunction === name ? name : `${name} (${luaFunction})`,
        run: () => showInScript(name),
      }
    }),
  ],
  Show: [
    { title: 'Script', run: () => showInScript(getWorkspace('karmada').operation) },
    ...sideTabs.map(({ id, label }) => ({ title: label, run: () => showTab(id) })),
    { title: 'Problems', run: showProblems },
    { title: "Docs: this operation's documentation", run: () => showGuide(true) },
  ],
  Input: (Object.keys(inputTitles) as InputName[]).map((input) => ({
    title: inputTitles[input],
    run: () => showInput(input),
  })),
  Customization: [
    { title: 'Name', run: () => showField('name') },
    { title: 'Target apiVersion', run: () => showField('apiVersion') },
    { title: 'Target kind', run: () => showField('kind') },
    { title: "Schema: the target's CRD", run: () => openDialog('target-crd') },
    { title: 'Karmada version', run: () => showField('release') },
  ],
  Script: [
    {
      title: 'Step through this call in the debugger',
      run: () => debugCall(getWorkspace('karmada').operation),
    },
    { title: 'Save this result as a test case', run: saveCase },
  ],
})

const openPage = (address: string): void => void window.open(manualUrl(address), '_blank', 'noreferrer')

/** `editor` is the path of the editor that had the focus. */
export function allCommands(editor: string | undefined): Listed[] {
  const view = getView()
  const path = editor ?? (view === 'karmada' ? scriptPath(getWorkspace(view).operation) : undefined)
  const groups: Record<string, Command[]> = {
    Workspace: [
      ...(undoOnOffer()?.actions ?? []).map(({ label, run }) => ({ title: label, run })),
      ...fileCommands(),
      { title: 'Share', run: () => openDialog('share') },
      { title: 'New blank workspace', run: () => openBlank(view) },
      { title: 'Start from my resource', run: () => openDialog('start') },
      { title: 'Saved work', run: () => openDialog('saved') },
      ...(canPickFolder ? [{ title: 'Edit a folder in place', run: pickFolder }] : []),
    ],
    ...(view === 'karmada' && karmadaGroups()),
    [viewLabels[view]]: offeredCommands(),
    Editor: path ? inEditor(path) : [],
    View: views
      .filter((other) => other !== view)
      .map((other) => ({ title: viewLabels[other], run: () => switchView(other) })),
    Example: examples.map(({ id, title }) => ({ title, run: () => location.assign(`#example=${id}`) })),
    Manual: [...manualPages, { title: 'Licences', address: '../licenses.txt' }].map(({ title, address }) => ({
      title,
      run: () => openPage(address),
    })),
  }
  return Object.entries(groups).flatMap(([group, commands]) =>
    commands.map((command) => ({ ...command, group })),
  )
}
