import { existsSync, readdirSync, readFileSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import { onTestFinished, vi } from 'vitest'
import { listFolder, readFile, writeFiles } from '../../../cli/serve/disk-folder.ts'
import { folderWith } from '../../../cli/testing/run.ts'
import { exportDraft } from '../../../karmada/customization/export.ts'
import { draftOf } from '../../../karmada/customization/testing/drafts.ts'
import * as engine from '../../../worker/engines/folder.ts'
import { Browser } from '../../store/testing/browser.ts'

export const scriptOf = (name) =>
  `function ${name}(obj)\n  local a = 1\n  local b = 2\n  local c = 3\n  return obj\nend\n`

export const rulesOf = (name, kind = 'Widget') =>
  exportDraft(
    draftOf(
      name,
      { ReviseReplica: scriptOf('ReviseReplica'), InterpretHealth: scriptOf('InterpretHealth') },
      { apiVersion: 'example.io/v1', kind },
    ),
  )

export const caseOf = (name, kind = 'Widget') => `name: ${name}
operation: InterpretHealth
observedObj: {apiVersion: example.io/v1, kind: ${kind}, metadata: {name: ${name}}}
output:
  healthy: true
`

/** A browser and the server's own file code, with no network between them. A token names its checkout. */
export class Desk {
  readonly browser = new Browser(engine)
  readonly #checkouts = new Map()
  /** Runs once, when the next write is on its way to the server. */
  beforeWrite?: () => unknown

  constructor() {
    vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] })
    onTestFinished(() => void vi.useRealTimers().unstubAllGlobals())
    vi.stubGlobal('fetch', async (url, { method, headers, body }) => {
      const root = this.#checkouts.get(headers.Authorization.replace('Bearer ', ''))?.cwd
      const path = new URL(url, 'http://localhost').searchParams.get('path')
      try {
        if (!root) return new Response('The token is old.', { status: 401 })
        if (method !== 'PUT')
          return new Response(path ? readFile(root, path) : JSON.stringify(listFolder(root)))
        const { beforeWrite } = this
        this.beforeWrite = undefined
        await beforeWrite?.()
        return new Response(writeFiles(root, JSON.parse(body)))
      } catch (error) {
        return new Response(error.message, { status: error.status ?? 500 })
      }
    })
  }

  checkout(files) {
    const { cwd, write, read } = folderWith(files)
    const checkout = {
      cwd,
      write,
      read,
      has: (path) => existsSync(join(cwd, path)),
      remove: (path) => rmSync(join(cwd, path), { force: true }),
      change: (path, before, after) => write(path, read(path).replace(before, after)),
      all: () =>
        Object.fromEntries(
          readdirSync(cwd, { recursive: true })
            .filter((path) => path.endsWith('.yaml'))
            .map((path) => [path, readFileSync(join(cwd, path), 'utf8')]),
        ),
      /** Starts the server anew, and gives its address. */
      serve: () => {
        for (const [token, each] of this.#checkouts)
          if (each === checkout) this.#checkouts.set(token, undefined)
        const token = `token${this.#checkouts.size}`
        this.#checkouts.set(token, checkout)
        return `#folder=${token}`
      },
    }
    return checkout
  }

  async openTab(hash = '', session = undefined) {
    let folder = {}
    const tab = await this.browser.openTab(hash, session, async (openAtStart) => {
      folder = {
        ...(await import('../connect.ts')),
        ...(await import('../editing.ts')),
        ...(await import('../entries.ts')),
        ...(await import('../reading.ts')),
        ...(await import('../state.ts')),
      }
      await (await import('../start.ts')).withServedFolder(openAtStart, true)
    })
    const shown = () => tab.getWorkspace('karmada')
    /** Waits for all that the tab has begun. */
    async function settle() {
      await vi.dynamicImportSettled()
      await folder.inTurn(async () => {})
    }
    await settle()
    return {
      ...tab,
      ...folder,
      shown,
      settle,
      open: (path, name) => folder.inTurn(() => folder.openEntry({ path, name })).then(settle),
      type(operation, before, after) {
        const { draft } = shown()
        const scripts = { ...draft.scripts, [operation]: draft.scripts[operation].replace(before, after) }
        tab.updateWorkspace('karmada', { draft: { ...draft, scripts } })
      },
      editCase: (index, change) =>
        tab.updateWorkspace('karmada', {
          cases: shown().cases.with(index, { ...shown().cases[index], ...change }),
        }),
      messages: () =>
        tab.useNotices
          .getState()
          .notices.map(({ message }) => message)
          .join('\n'),
      reload: async () => {
        await tab.leave()
        return this.openTab(tab.location.hash, tab.session)
      },
    }
  }
}
