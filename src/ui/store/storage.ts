import * as v from 'valibot'
import { type Opened, parseWorkspace } from '../../workspace/format.ts'
import { type View, views } from '../../workspace/workspace.ts'

/** Each workspace has a key of its own, so that saving one can never overwrite another. */
export const KEY_PREFIX = 'rulepad:workspace:'
const TAB_KEY = 'rulepad:tab'

export type Saved = { key: string; text: string } & Opened

/** A browser set to block site data throws at any use of storage. */
function unlessBlocked<T>(use: () => T, otherwise: T): T {
  try {
    return use()
  } catch {
    return otherwise
  }
}

export function readSaved(key: string): Saved | undefined {
  const text = unlessBlocked(() => localStorage.getItem(key), null)
  return text === null ? undefined : { key, text, ...parseWorkspace(text, 'A saved workspace') }
}

export const savedAt = (saved: Saved): number => ('workspace' in saved && saved.savedAt) || 0

/** Newest first, with the unreadable ones last. */
export const listSaved = (): Saved[] =>
  unlessBlocked(() => Object.keys(localStorage), [])
    .filter((key) => key.startsWith(KEY_PREFIX))
    .flatMap((key) => readSaved(key) ?? [])
    .sort((a, b) => savedAt(b) - savedAt(a))

/** What this browser tab has open, so that a reload does not switch to another tab's work. */
export interface TabMemory {
  view?: View
  keys: Partial<Record<View, string>>
}

const tabSchema = v.pipe(
  v.string(),
  v.parseJson(),
  v.object({ view: v.optional(v.picklist(views)), keys: v.record(v.picklist(views), v.string()) }),
)

export const readTab = (): TabMemory =>
  unlessBlocked(() => v.parse(tabSchema, sessionStorage.getItem(TAB_KEY)), { keys: {} })

export function rememberInTab(view: View, key?: string): void {
  const { keys } = readTab()
  const memory: TabMemory = { view, keys: key ? { ...keys, [view]: key } : keys }
  unlessBlocked(() => sessionStorage.setItem(TAB_KEY, JSON.stringify(memory)), undefined)
}
