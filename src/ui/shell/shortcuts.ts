import { currentEditing } from '../folder/state.ts'
import { stepOperation } from '../karmada/actions.ts'
import type { Command } from '../store/commands.ts'
import { openDialog } from '../store/dialogs.ts'
import { openPalette } from './palette-query.ts'

const saveToFolder: Command = {
  title: 'Save to the folder',
  keys: 'Mod+S',
  run: async () => (await import('../folder/editing.ts')).save(),
}

export const fileCommands = (): Command[] => [
  { title: 'Import', keys: 'Mod+O', run: () => openDialog('import') },
  ...(currentEditing() ? [saveToFolder] : []),
  { title: 'Export', keys: currentEditing() ? undefined : 'Mod+S', run: () => openDialog('export') },
]

export const stepCommands: Command[] = [
  { title: 'Next operation', keys: 'Alt+PageDown', run: () => stepOperation(1) },
  { title: 'Previous operation', keys: 'Alt+PageUp', run: () => stepOperation(-1) },
]

/** These keys work anywhere on the page. */
export function shortcutFor({
  key = '',
  ctrlKey,
  metaKey,
  altKey,
  shiftKey,
}: KeyboardEvent): (() => void) | undefined {
  // Some layouts need Shift for the semicolon.
  const modifiers = [(ctrlKey || metaKey) && 'Mod', altKey && 'Alt', shiftKey && key !== ';' && 'Shift']
  const pressed = [...modifiers.filter(Boolean), key.length === 1 ? key.toUpperCase() : key].join('+')
  if (pressed === 'F1' || pressed === 'Mod+;') return openPalette
  return [...fileCommands(), ...stepCommands].find(({ keys }) => keys === pressed)?.run
}
