export type Theme = 'light' | 'dark'

/** From the page to its frame. */
export type HostMessage = { rulepad: 'load'; text: string } | { rulepad: 'theme'; theme: Theme }

/** From the frame to its page. `failed` says that it shows an error in place of a playground. */
export type FrameMessage = { rulepad: 'ready' } | { rulepad: 'height'; height: number; failed?: boolean }
