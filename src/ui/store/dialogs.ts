import { create } from 'zustand'

export type DialogName =
  'start' | 'examples' | 'saved' | 'import' | 'export' | 'share' | 'palette' | 'folder' | 'target-crd'

interface OpenDialog {
  name?: DialogName
  /** Files dropped on the page, for the import dialog to take at once. */
  dropped?: File[]
}

export const useDialog = create<OpenDialog>(() => ({}))

export const openDialog = (name: DialogName, dropped?: File[]): void => useDialog.setState({ name, dropped })

export const closeDialog = (): void => useDialog.setState({}, true)
