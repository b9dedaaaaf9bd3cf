import { readFileSync } from 'node:fs'
import { afterEach, beforeEach, expect, test, vi } from 'vitest'
import { parseWorkspace } from '../../workspace/format.ts'
import { packLink } from '../../workspace/link.ts'
import { blankWorkspaces, views } from '../../workspace/workspace.ts'
import { Browser, type Tab } from './testing/browser.ts'

let browser: Browser
beforeEach(() => {
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] })
  browser = new Browser()
})
afterEach(() => {
  vi.useRealTimers()
  vi.unstubAllGlobals()
})

const type = (tab: Tab, crd: string) => tab.updateWorkspace('karmada', { crd })
const shown = (tab: Tab) => tab.getWorkspace('karmada').crd
const savedTexts = async (tab: Tab) => (await tab.listSaved()).map((saved) => JSON.parse(saved.text).crd)
const messages = (tab: Tab) =>
  tab.useNotices
    .getState()
    .notices.map(({ message }) => message)
    .join('\n')
const linkTo = async (crd: string) => (await packLink({ ...blankWorkspaces.karmada, crd })).fragment

test.each(views)('%s work saved in local storage moves to the database whole', async (view) => {
  const text = readFileSync(new URL(`../../workspace/fixtures/v1/${view}.json`, import.meta.url), 'utf8')
  const { workspace } = parseWorkspace(text, 'It')
  browser.local['rulepad:workspace:1-2'] = text
  const first = await browser.openTab(`#${view}`)
  await first.saveNow()
  expect(Object.keys(browser.local)).toEqual([])
  expect((await browser.openTab(`#${view}`)).getWorkspace(view)).toEqual(workspace)
})

test('work that the database refuses stays in local storage', async () => {
  browser.local['rulepad:workspace:1-2'] = 'damaged'
  browser.databaseFull = true
  const tab = await browser.openTab()
  expect(await tab.saveNow()).toBe(false)
  expect(Object.values(browser.local)).toEqual(['damaged'])
})

test('a reload straight after a keystroke keeps it, as one workspace', async () => {
  const tab = await browser.openTab()
  type(tab, 'a')
  await tab.saveNow()
  type(tab, 'ab')
  expect(await tab.leave()).toBe(true)
  const reloaded = await browser.openTab('', tab.session)
  await reloaded.saveNow()
  expect([shown(reloaded), await savedTexts(reloaded), messages(reloaded)]).toEqual(['ab', ['ab'], ''])
})

test('a link followed straight after a keystroke never leaves the address, which a reload may read', async () => {
  const link = await linkTo('theirs')
  const tab = await browser.openTab()
  type(tab, 'mine')
  tab.location.hash = link
  tab.addresses.length = 0
  await tab.followAddress(link)
  expect([tab.addresses, shown(tab), await savedTexts(tab)]).toEqual([[link], 'theirs', ['mine']])
})

test('with storage full, opening an example keeps the work, says so, and leaving asks', async () => {
  const tab = await browser.openTab()
  browser.databaseFull = browser.localFull = true
  type(tab, 'mine')
  await tab.followAddress('#example=widget')
  expect(messages(tab)).toMatch(/storage is full/)
  expect(messages(tab)).not.toMatch(/is saved and untouched/)
  await tab.action('Back to my work')()
  expect(shown(tab)).toBe('mine')
  expect(await tab.leave()).toBe(false)
})

test('looking at another operation in a second tab saves nothing, but survives its reload', async () => {
  const first = await browser.openTab()
  type(first, 'old')
  await first.saveNow()
  const second = await browser.openTab()
  second.updateWorkspace('karmada', { operation: 'Retain' })
  await second.leave()
  expect((await browser.openTab('', second.session)).getWorkspace('karmada').operation).toBe('Retain')
  first.focus()
  type(first, 'new')
  await first.saveNow()
  const restarted = await browser.openTab()
  expect([shown(restarted), await savedTexts(restarted)]).toEqual(['new', ['new']])
})

test('Undo spares later edits to other parts, and is withdrawn by one to the part it would restore', async () => {
  const tab = await browser.openTab()
  const samples = (change) => ({ samples: { ...tab.getWorkspace('karmada').samples, ...change } })
  tab.updateWithUndo('karmada', { ...samples({ observed: 'imported' }), incident: 'imported' }, '')
  tab.updateWorkspace('karmada', { ...samples({ desired: 'typed' }), operation: 'Retain' })
  tab.action('Undo')()
  expect(tab.getWorkspace('karmada')).toEqual({
    ...blankWorkspaces.karmada,
    ...samples({ desired: 'typed', observed: '' }),
    operation: 'Retain',
  })

  tab.updateWithUndo('karmada', samples({ observed: 'imported' }), '')
  tab.updateWorkspace('karmada', samples({ observed: 'imported and edited' }))
  expect(tab.action('Undo')).toBeUndefined()
})

test('changes in a row are undone one after another, a new workspace among them', async () => {
  const tab = await browser.openTab()
  type(tab, 'typed')
  tab.updateWithUndo('karmada', { crd: 'replaced' }, '')
  tab.openWithUndo({ ...blankWorkspaces.crd, crd: 'imported' }, '')
  tab.action('Undo')()
  expect([tab.getView(), shown(tab)]).toEqual(['karmada', 'replaced'])
  tab.action('Undo')()
  await tab.saveNow()
  expect([await savedTexts(tab), tab.action('Undo')]).toEqual([['typed'], undefined])
})

test('"Back to my work" passes over an example with a stray edit, which has a way back of its own', async () => {
  const tab = await browser.openTab()
  type(tab, 'mine')
  for (const [label, text] of [
    ['Back to my work', 'mine'],
    ['Back to my edits', ' '],
  ]) {
    await tab.followAddress('#example=widget')
    type(tab, ' ')
    await tab.followAddress('#example=knative-service')
    await tab.action(label)()
    expect(shown(tab)).toBe(text)
  }
})

test.each(['', '#karmada'])('after a link, the address "%s" shows my own work', async (fragment) => {
  const tab = await browser.openTab()
  type(tab, 'mine')
  await tab.followAddress(await linkTo('theirs'))
  expect(shown(tab)).toBe('theirs')
  await tab.followAddress(fragment)
  expect(shown(tab)).toBe('mine')
})

test('of two openings under way, the later wins', async () => {
  const tab = await browser.openTab()
  const slow = tab.followAddress(await linkTo('slow'))
  tab.openOwn({ ...blankWorkspaces.karmada, crd: 'later' })
  await slow
  expect(shown(tab)).toBe('later')
})

test("a file's copy is saved only while it has edits that the file lacks", async () => {
  const tab = await browser.openTab()
  const base = { ...blankWorkspaces.karmada, crd: 'in the file' }
  const id = tab.openCopy({ folder: { id: '', name: '' }, path: '', base })
  expect(await savedTexts(tab)).toEqual([])
  type(tab, 'edited')
  await tab.saveNow()
  expect(await savedTexts(tab)).toEqual(['edited'])
  tab.markKept(id)
  await tab.saveNow()
  expect(await savedTexts(tab)).toEqual([])
})

test('work that was deleted while it was open is not said to be saved', async () => {
  const tab = await browser.openTab()
  type(tab, 'deleted')
  await tab.saveNow()
  await tab.deleteSaved((await tab.listSaved())[0].key)

  await tab.followAddress('#example=widget')

  expect(tab.useNotices.getState().notices).toEqual([])
  expect(await savedTexts(tab)).toEqual([])
})

test("Compare's pinned version survives a reload", async () => {
  const tab = await browser.openTab()
  const pinned = { ...blankWorkspaces.karmada.draft, scripts: { Retain: 'the only copy' } }
  tab.updateWorkspace('karmada', { pinned })
  await tab.leave()

  expect((await browser.openTab('', tab.session)).getWorkspace('karmada').pinned).toEqual(pinned)
})

test('an answer follows the workspace, is stale meanwhile, and never carries over to another', async () => {
  const tab = await browser.openTab()
  let asking: Promise<void>
  tab.whileShown('karmada', ({ crd }) => {
    asking = tab.ask('crd', 'review', crd)
  })
  const answer = () => Object.values(tab.useChannels.getState())[0].answer
  type(tab, 'a')
  await asking
  expect(answer()).toEqual({ value: 'a', stale: false })
  type(tab, 'ab')
  expect(answer()).toEqual({ value: 'a', stale: true })
  const late = asking
  tab.showWorkspace({ workspace: { ...blankWorkspaces.karmada, crd: 'other' } })
  await late
  expect(answer()).toEqual({ stale: true })
  await asking
  expect(answer()).toEqual({ value: 'other', stale: false })
})
