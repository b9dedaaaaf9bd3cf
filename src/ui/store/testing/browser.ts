import 'fake-indexeddb/auto'
import { IDBFactory, IDBObjectStore } from 'fake-indexeddb'
import { vi } from 'vitest'
import { blankWorkspaces } from '../../../workspace/workspace.ts'

type Items = Record<string, string>

/** Web storage, whose items are its own keys. */
const webStorage = (refuses = () => false): Items =>
  Object.create({
    getItem(this: Items, key: string) {
      return Object.hasOwn(this, key) ? this[key] : null
    },
    setItem(this: Items, key: string, value: string) {
      if (refuses()) throw new DOMException('full', 'QuotaExceededError')
      this[key] = value
    },
    removeItem(this: Items, key: string) {
      delete this[key]
    },
  })

type Engine = Record<string, (input: unknown) => unknown>

/** Answers from `engine`, or else a request for an example with a blank workspace, and any other with its input. */
const workerWith = (engine: Engine) =>
  class {
    onmessage = (_event: unknown) => {}
    postMessage({ method, input }: { method: string; input: { view: 'karmada' } }) {
      const value = engine[method]
        ? structuredClone(engine[method](input))
        : (blankWorkspaces[input.view] ?? input)
      this.onmessage({ data: { status: 'done', value } })
    }
  }

const { put } = IDBObjectStore.prototype

/** One browser profile. Its tabs each load the store afresh, and take turns at the globals. */
export class Browser {
  databaseFull = false
  localFull = false
  readonly local = webStorage(() => this.localFull)

  constructor(engine: Engine = {}) {
    vi.stubGlobal('indexedDB', new IDBFactory())
    vi.stubGlobal('localStorage', this.local)
    vi.stubGlobal('Worker', workerWith(engine))
    const isFull = () => this.databaseFull
    IDBObjectStore.prototype.put = function (value, key) {
      if (isFull()) throw new DOMException('full', 'QuotaExceededError')
      return put.call(this, value, key)
    }
  }

  /** With the `session` of a tab that has left, this is a reload. */
  async openTab(hash = '', session = webStorage(), start = (open: () => Promise<void>) => open()) {
    const window = new EventTarget()
    const location = { hash, pathname: '/', search: '' }
    const addresses: string[] = []
    const replaceState = (_state: null, _title: string, url: string) => {
      location.hash = new URL(url, 'http://localhost').hash
      addresses.push(location.hash)
    }
    const focus = () => {
      const addEventListener = window.addEventListener.bind(window)
      const globals = {
        location,
        history: { replaceState },
        sessionStorage: session,
        document: window,
        addEventListener,
      }
      for (const [name, value] of Object.entries(globals)) vi.stubGlobal(name, value)
    }
    focus()
    vi.resetModules()
    const store = {
      ...(await import('../opening.ts')),
      ...(await import('../answers.ts')),
      ...(await import('../autosave.ts')),
      ...(await import('../notices.ts')),
      ...(await import('../storage.ts')),
      ...(await import('../workspaces.ts')),
    }
    store.startAutosave()
    await start(store.openAtStart)
    const action = (label: string) =>
      store.useNotices
        .getState()
        .notices.flatMap(({ actions = [] }) => actions)
        .find((each) => each.label.startsWith(label))?.run
    /** Returns whether the page lets the user go without asking. A page that is going finishes no write. */
    const leave = async () => {
      const { databaseFull } = this
      this.databaseFull = true
      const isFree = window.dispatchEvent(new Event('beforeunload', { cancelable: true }))
      await store.saveNow()
      this.databaseFull = databaseFull
      return isFree
    }
    return { ...store, session, location, addresses, focus, action, leave }
  }
}

export type Tab = Awaited<ReturnType<Browser['openTab']>>
