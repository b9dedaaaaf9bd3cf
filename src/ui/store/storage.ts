import { type IDBPDatabase, openDB } from 'idb'
import * as v from 'valibot'
import { type Opened, parseWorkspace, serializeWorkspace, workspaceSchema } from '../../workspace/format.ts'
import type { Workspace } from '../../workspace/workspace.ts'
import { newId, type Tie } from './workspaces.ts'

/*
 * Saved work is in IndexedDB. A save never overwrites: it adds a revision under a new key and removes those it
 * was made from, so two tabs that edit one workspace end with a copy each, and no write has to wait for a read.
 * A closing page cannot wait for IndexedDB, and leaves its revisions in local storage for the next page.
 * That is also where older releases kept saved work, which moves over by the same way.
 */

const KEY_PREFIX = 'rulepad:workspace:'
const STORE = 'workspaces'

export interface Revision {
  /** `rulepad:workspace:ID.REVISION` */
  key: string
  text: string
  replaces: string[]
}

/** What is stored with a workspace, and never leaves this browser. */
interface Local {
  tie?: Tie
  /** Why Rulepad kept this copy. */
  note?: string
}

export type Saved = { key: string; text: string } & Opened & Local

const localSchema = v.object({
  tie: v.optional(
    v.object({
      folder: v.object({ id: v.string(), name: v.string() }),
      path: v.string(),
      base: workspaceSchema as v.GenericSchema<unknown, Tie['base']>,
    }),
  ),
  note: v.optional(v.string()),
})

const unwritten = new Map<string, Revision>()
let connection: Promise<IDBPDatabase> | undefined

async function database(): Promise<IDBPDatabase> {
  const forget = (): void => {
    connection = undefined
  }
  connection ??= openDB('rulepad', 1, { upgrade: (db) => db.createObjectStore(STORE), terminated: forget })
  connection.catch(forget)
  return connection
}

/** A browser set to block site data throws at any use of storage. */
export function unlessBlocked<T>(use: () => T, otherwise: T): T {
  try {
    return use()
  } catch {
    return otherwise
  }
}

/** What the keys of one workspace's revisions have in common. */
export const lineageOf = (key: string): string => key.replace(/\..*/, '')

/** In local storage, an item's name is a revision's key followed by those it replaces. */
const leftNames = (): string[] =>
  unlessBlocked(() => Object.keys(localStorage), []).filter((name) => name.startsWith(KEY_PREFIX))

function removeLeft(keys: string[]): void {
  for (const name of leftNames()) if (keys.includes(name.replace(/ .*/, ''))) localStorage.removeItem(name)
}

const replacedKeys = (): Set<string> => new Set([...unwritten.values()].flatMap(({ replaces }) => replaces))

function takeOverLeft(): void {
  for (const name of leftNames()) {
    const [key = '', ...replaces] = name.split(' ')
    const text = localStorage.getItem(name)
    if (text !== null) unwritten.set(key, { key, text, replaces })
  }
  for (const key of replacedKeys()) unwritten.delete(key)
}

/** Returns whether every unwritten revision would outlive this page. */
export function leaveUnwritten(): boolean {
  const leave = ({ key, text, replaces }: Revision): boolean => {
    localStorage.setItem([key, ...replaces].join(' '), text)
    removeLeft(replaces)
    return true
  }
  return [...unwritten.values()].map((each) => unlessBlocked(() => leave(each), false)).every(Boolean)
}

/** Returns the key of the revision, which this tab lists at once and `writeRevision` stores. */
export function addRevision(workspace: Workspace & Local, previous?: string): string {
  const text = serializeWorkspace(workspace, Date.now())
  const key = `${previous ? lineageOf(previous) : KEY_PREFIX + newId()}.${newId()}`
  const replaces = previous ? [...(unwritten.get(previous)?.replaces ?? []), previous] : []
  if (previous) unwritten.delete(previous)
  unwritten.set(key, { key, text, replaces })
  return key
}

export const unwrittenRevisions = (): Revision[] => [...unwritten.values()]

/** Resolves to whether another tab had saved its own changes to this workspace. Rejects if storage refuses. */
export async function writeRevision({ key, text, replaces }: Revision): Promise<boolean> {
  const transaction = (await database()).transaction(STORE, 'readwrite')
  const { store } = transaction
  const stored = store.getAllKeys()
  const requests = [stored, store.put(text, key), ...replaces.map((old) => store.delete(old))]
  transaction.commit()
  await Promise.all([...requests, transaction.done])
  unwritten.delete(key)
  removeLeft([key, ...replaces])
  const related = (await stored).map(String).filter((other) => lineageOf(other) === lineageOf(key))
  return related.length > 0 && !related.some((other) => other === key || replaces.includes(other))
}

export async function deleteSaved(key: string): Promise<void> {
  const keys = [key, ...(unwritten.get(key)?.replaces ?? [])]
  unwritten.delete(key)
  removeLeft(keys)
  await Promise.allSettled(keys.map(async (each) => (await database()).delete(STORE, each)))
}

export const restoreSaved = ({ key, text }: Saved): void =>
  void unwritten.set(key, { key, text, replaces: [] })

async function readStored(): Promise<{ key: string; text: string }[]> {
  const { store } = (await database()).transaction(STORE)
  const [keys, texts] = await Promise.all([store.getAllKeys(), store.getAll()])
  return keys.map((key, index) => ({ key: String(key), text: String(texts[index]) }))
}

export function parseSaved({ key, text }: { key: string; text: string }): Saved {
  const opened = parseWorkspace(text, 'A saved workspace')
  if ('fault' in opened) return { key, text, ...opened }
  const local = v.safeParse(localSchema, JSON.parse(text.trim()))
  return { key, text, ...opened, ...(local.success && local.output) }
}

export const savedAt = (saved: Saved): number => ('workspace' in saved && saved.savedAt) || 0

/** What is stored or waits to be. Newest first, with the unreadable ones last. */
export async function listSaved(): Promise<Saved[]> {
  takeOverLeft()
  const stored = await readStored().catch(() => [])
  const replaced = replacedKeys()
  return [...unwritten.values(), ...stored.filter(({ key }) => !replaced.has(key) && !unwritten.has(key))]
    .map(parseSaved)
    .sort((a, b) => savedAt(b) - savedAt(a))
}
