import fc from 'fast-check'
import { afterEach, expect, test, vi } from 'vitest'
import { packLink } from '../../workspace/link.ts'
import { blankWorkspaces, type View, views } from '../../workspace/workspace.ts'
import { Browser, type Tab } from './testing/browser.ts'

afterEach(() => {
  vi.useRealTimers()
  vi.unstubAllGlobals()
})

/** Each word is typed once. It is owed to the user until they replace it, delete it or leave when asked. */
interface Model {
  owed: Set<string>
  typed: number
}
interface Real {
  browser: Browser
  tabs: Tab[]
}

const pane = { karmada: 'installed', crd: 'object', placement: 'resources' }
const wordsIn = (value: unknown): string[] => JSON.stringify(value).match(/word\d+/g) ?? []
const paneText = (tab: Tab) => tab.getWorkspace(tab.getView())[pane[tab.getView()]]
const holding = (view: View, text: string) => ({ ...blankWorkspaces[view], [pane[view]]: text })
const giveUp = ({ owed }: Model, value: unknown) => {
  for (const word of wordsIn(value)) owed.delete(word)
}

async function reachable(tabs: Tab[]) {
  const words = []
  for (const tab of tabs)
    words.push(...wordsIn([tab.allOpen().map(({ workspace }) => workspace), await tab.listSaved()]))
  return words
}

async function leave(model: Model, tab: Tab) {
  tab.focus()
  // The page has asked, and the user leaves all the same.
  if (!(await tab.leave())) giveUp(model, tab.unwrittenRevisions())
}

type Step = (tab: Tab, model: Model, real: Real, choice: number) => unknown

const steps: Record<string, Step> = {
  edit(tab, model) {
    const word = `word${model.typed++}`
    tab.updateWorkspace(tab.getView(), { [pane[tab.getView()]]: `${paneText(tab)} ${word}` })
    for (const each of wordsIn(paneText(tab))) model.owed.add(each)
  },
  pause: (tab) => tab.saveNow(),
  importOver(tab, model) {
    giveUp(model, paneText(tab))
    tab.updateWithUndo(tab.getView(), { [pane[tab.getView()]]: 'imported' }, '')
  },
  importAndUndo(tab) {
    tab.updateWithUndo(tab.getView(), { [pane[tab.getView()]]: 'imported' }, '')
    tab.action('Undo')()
  },
  importBeside: (tab, _model, _real, choice) => tab.openWithUndo(holding(views[choice % 3], 'imported'), ''),
  undo: (tab) => tab.action('Undo')?.(),
  link: async (tab, _model, _real, choice) =>
    tab.followAddress((await packLink(holding(views[choice % 3], 'theirs'))).fragment),
  file: (tab) =>
    tab.openCopy({ folder: { id: '', name: '' }, path: '', base: holding('karmada', 'in a file') }),
  example: (tab) => tab.followAddress('#example=widget'),
  back: (tab, _model, _real, choice) => (choice % 2 ? tab.followAddress('') : tab.action('Back to my')?.()),
  switchView: (tab, _model, _real, choice) => tab.switchView(views[choice % 3]),
  look: (tab) => tab.updateWorkspace('karmada', { operation: 'Retain' }),
  async openSaved(tab, _model, _real, choice) {
    const list = await tab.saveNow().then(tab.listSaved)
    if (list.length > 0) tab.openSaved(list[choice % list.length])
  },
  async deleteSaved(tab, model, _real, choice) {
    const list = await tab.saveNow().then(tab.listSaved)
    const saved = list[choice % list.length]
    if (!saved) return
    await tab.deleteSaved(saved.key)
    if (choice % 2) tab.restoreSaved(saved)
    else giveUp(model, saved.text)
  },
  storage(_tab, _model, { browser }, choice) {
    browser.databaseFull = choice % 3 > 0
    browser.localFull = choice % 3 > 1
  },
  async secondTab(_tab, _model, { browser, tabs }) {
    if (tabs.length < 2) tabs.push(await browser.openTab())
  },
  async reload(tab, model, { browser, tabs }) {
    await leave(model, tab)
    tabs[tabs.indexOf(tab)] = await browser.openTab(tab.location.hash, tab.session)
  },
  async restart(_tab, model, real) {
    for (const tab of real.tabs) await leave(model, tab)
    real.tabs = [await real.browser.openTab()]
  },
}

const command = (name: string, tabIndex: number, choice: number) => ({
  check: () => true,
  toString: () => `${name}(tab ${tabIndex}, ${choice})`,
  async run(model: Model, real: Real) {
    const tab = real.tabs[tabIndex % real.tabs.length]
    tab.focus()
    await steps[name](tab, model, real, choice)
    expect(await reachable(real.tabs)).toEqual(expect.arrayContaining([...model.owed]))
  },
})

test('whatever was typed stays reachable, unless it was given up by an explicit choice', async () => {
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] })
  const names = fc.constantFrom(...Object.keys(steps), 'edit', 'edit', 'edit', 'undo')
  const commands = fc.commands([fc.tuple(names, fc.nat(1), fc.nat(11)).map((parts) => command(...parts))], {
    maxCommands: 40,
    size: 'max',
  })
  async function setUp() {
    const browser = new Browser()
    return {
      model: { owed: new Set<string>(), typed: 0 },
      real: { browser, tabs: [await browser.openTab()] },
    }
  }
  await fc.assert(
    fc.asyncProperty(commands, (each) => fc.asyncModelRun(setUp, each)),
    { seed: 13, numRuns: 40 },
  )
})
