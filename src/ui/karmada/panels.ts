import { create } from 'zustand'
import { createJSONStorage, persist } from 'zustand/middleware'
import type { InputName } from '../../karmada/operations.ts'
import { blankWorkspaces } from '../../workspace/workspace.ts'
import { uncover } from '../controls/layout/area.tsx'
import { layoutStorage } from '../controls/layout/layout-storage.ts'
import { useWorkspaces } from '../store/workspaces.ts'

export type SideTab = 'result' | 'tests' | 'fleet' | 'conflicts' | 'compare' | 'debug'
export type CompactTab = 'script' | 'input' | 'problems' | SideTab

export type FieldName = 'name' | 'apiVersion' | 'kind' | 'release' | 'replicas'

/** How the Karmada view is arranged. */
interface Panels {
  side: SideTab
  compact: CompactTab
  /** The input on screen, if the operation takes it. */
  input: InputName
  /** The side tabs under which the inputs are unfolded. The others get the whole column. */
  inputsUnder: Partial<Record<SideTab, boolean>>
  stacked: boolean
  guideOpen: boolean
  /** The field that is to take the focus, as soon as it is on screen. */
  field?: FieldName
}

const initial: Panels = {
  side: 'result',
  compact: 'script',
  input: 'desired',
  inputsUnder: { result: true },
  stacked: false,
  guideOpen: false,
}

export const usePanels = create<Panels>()(
  persist(() => initial, {
    name: 'karmada',
    storage: createJSONStorage(() => layoutStorage),
    // The tabs are left out, so that a link always opens on its result.
    partialize: ({ inputsUnder, stacked }) => ({ inputsUnder, stacked }),
  }),
)

export function showTab(tab: SideTab): void {
  uncover('answers')
  usePanels.setState({ side: tab, compact: tab })
}

useWorkspaces.subscribe(({ open: { karmada: now } }, { open: { karmada: before } }) => {
  if (!now || now.id === before?.id) return
  // The result of a blank workspace is what asks for the object, and an example about policies is about its fleet.
  if (now.workspace === blankWorkspaces.karmada) showTab('result')
  else if (now.workspace.fleet?.policies && location.hash.startsWith('#example')) showTab('fleet')
})

export const unfoldInputs = (unfolded: boolean): void => {
  usePanels.setState(({ side, inputsUnder }) => ({ inputsUnder: { ...inputsUnder, [side]: unfolded } }))
}

export const useInputsFolded = (): boolean => usePanels(({ side, inputsUnder }) => !inputsUnder[side])

/** The documentation takes the place of the inputs. */
export function showGuide(guideOpen: boolean): void {
  uncover('inputs')
  usePanels.setState(guideOpen ? { guideOpen, compact: 'script' } : { guideOpen })
}

export function showProblems(): void {
  uncover('messages')
  usePanels.setState({ compact: 'problems' })
  requestAnimationFrame(() => document.querySelector<HTMLElement>('[id$=-content-problems]')?.focus())
}

function takeFocus(field: HTMLElement | null): void {
  if (!field) return
  field.closest('details')?.toggleAttribute('open', true)
  field.focus()
  if (field instanceof HTMLInputElement || field instanceof HTMLTextAreaElement) field.select()
  usePanels.setState({ field: undefined })
}

/** The ref for a field that a command or a problem can lead to. */
export const useFieldFocus = (name: FieldName): typeof takeFocus | undefined =>
  usePanels(({ field }) => field === name) ? takeFocus : undefined
