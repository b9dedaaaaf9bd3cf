import { create } from 'zustand'

const parameters = new URLSearchParams(location.search)
const systemDark = matchMedia('(prefers-color-scheme: dark)')
const narrow = matchMedia('(max-width: 899px)')

/** This page's address, without parameters or fragment. */
export const siteUrl: string = location.origin + location.pathname

export const embedded: boolean = parameters.has('embed')
export const readOnly: boolean = embedded && parameters.has('readonly')

interface Environment {
  systemDark: boolean
  narrow: boolean
  /** Set by an embedding page; otherwise the system decides. */
  theme: string | null
}

const useEnvironment = create<Environment>(() => ({
  systemDark: systemDark.matches,
  narrow: narrow.matches,
  theme: parameters.get('theme'),
}))

systemDark.addEventListener('change', ({ matches }) => useEnvironment.setState({ systemDark: matches }))
narrow.addEventListener('change', ({ matches }) => useEnvironment.setState({ narrow: matches }))

export const setTheme = (theme: 'light' | 'dark'): void => useEnvironment.setState({ theme })

export const useDark = (): boolean =>
  useEnvironment(({ theme, systemDark }) => theme === 'dark' || (theme !== 'light' && systemDark))

/** On a phone and in an embed, a view's panes become tabs. */
export const useCompact = (): boolean => useEnvironment(({ narrow }) => embedded || narrow)
