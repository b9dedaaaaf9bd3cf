import { create } from 'zustand'
import { closeDialog, openDialog, useDialog } from '../store/dialogs.ts'

/** What was typed into the palette. It is kept here because typing may start before the palette's code has loaded. */
export const usePaletteQuery = create(() => ({ query: '', entered: false }))

export function openPalette(): void {
  usePaletteQuery.setState({ query: '', entered: false })
  openDialog('palette')
}

/** Takes a key that is meant for the palette but would reach the editor, and says whether it did. */
export function takeEarlyKey({ key, target, ctrlKey, metaKey }: KeyboardEvent): boolean {
  if (useDialog.getState().name !== 'palette') return false
  if (target instanceof Element && target.closest('[role=dialog]')) return false
  const { query, entered } = usePaletteQuery.getState()
  if (key === 'Escape') closeDialog()
  else if (entered || ctrlKey || metaKey) return true
  else if (key === 'Enter') usePaletteQuery.setState({ entered: true })
  else if (key === 'Backspace') usePaletteQuery.setState({ query: query.slice(0, -1) })
  else if (key.length === 1) usePaletteQuery.setState({ query: query + key })
  return true
}
