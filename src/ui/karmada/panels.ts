import { create } from 'zustand'

export type SideTab = 'result' | 'tests' | 'fleet' | 'conflicts' | 'yaml'
export type CompactTab = 'script' | 'input' | 'problems' | SideTab

/** How the Karmada view is arranged. None of it is saved. */
interface Panels {
  side: SideTab
  bottom: 'problems' | 'output'
  compact: CompactTab
  stacked: boolean
  guideOpen: boolean
}

export const usePanels = create<Panels>(() => ({
  side: 'result',
  bottom: 'problems',
  compact: 'script',
  stacked: false,
  guideOpen: false,
}))

export const showTab = (tab: SideTab): void => usePanels.setState({ side: tab, compact: tab })
