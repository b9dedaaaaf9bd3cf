import { chmodSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { blankWorkspaces } from '../../workspace/workspace.ts'
import { caseOf, Desk, rulesOf } from './testing/desk.ts'

const [A, B, CASES] = ['a/rules.yaml', 'b/rules.yaml', 'a/testdata/health.yaml']
const header = '# Cases of the shop team.\n\n'
const files = {
  [A]: rulesOf('a'),
  [B]: rulesOf('b', 'Gadget'),
  [CASES]: `${header}# The first.\n${caseOf('up')}---\n${caseOf('down')}`,
}

/** A tab that shows the customization A of a served folder. */
async function editingA() {
  const desk = new Desk()
  const disk = desk.checkout(files)
  const address = disk.serve()
  const tab = await desk.openTab(address)
  await tab.open(A, 'a')
  return { desk, disk, address, tab }
}

const health = (tab) => tab.shown().draft.scripts.InterpretHealth
const inHealth = (line) => new RegExp(`(?<=function InterpretHealth[^]*)${line}`)
const addCase = (tab, name) => {
  const { cases } = tab.shown()
  const added = { ...cases[0], name, source: undefined, expected: 'healthy:   false' }
  tab.updateWorkspace('karmada', { cases: [...cases, added] })
}

test('Save keeps an edit together with a script, a case and a test file that changed on disk', async () => {
  const { disk, tab } = await editingA()
  tab.type('InterpretHealth', 'a = 1', 'a = 10')
  disk.change(A, 'b = 2', 'b = 20')
  disk.change(A, inHealth('c = 3'), 'c = 30')
  disk.write(CASES, `${files[CASES]}---\n${caseOf('appended')}`)
  disk.write('a/testdata/new.yaml', caseOf('untracked'))
  const before = disk.all()

  await tab.save()

  expect(disk.all()).toEqual({ ...before, [A]: before[A].replace(inHealth('a = 1'), 'a = 10') })
  expect(tab.shown().cases.map(({ name }) => name)).toEqual(['up', 'down', 'appended', 'untracked'])
  expect(await tab.listSaved()).toEqual([])
})

test.each([
  ['mine', 'a = 10', 'a = 99'],
  ['disk', 'a = 99', 'a = 10'],
])('a true overlap waits for a choice (%s), and the loser is kept under Saved', async (side, wins, loses) => {
  const { disk, tab } = await editingA()
  tab.type('InterpretHealth', 'a = 1', 'a = 10')
  tab.type('ReviseReplica', 'c = 3', 'c = 30')
  disk.change(A, inHealth('a = 1'), 'a = 99')
  const before = disk.all()

  await tab.save()
  expect(disk.all()).toEqual(before)
  expect(tab.messages()).toContain('InterpretHealth changed on disk')
  await tab.answer([side])

  expect(disk.read(A)).toBe(files[A].replace('c = 3', 'c = 30').replace(inHealth('a = 1'), wins))
  expect(await tab.listSaved()).toMatchObject([
    { text: expect.stringContaining(loses), note: expect.any(String) },
  ])
})

test('after editing A, editing B, going back to A and reloading, each edit is saved to its own file', async () => {
  let { disk, tab } = await editingA()
  tab.type('InterpretHealth', 'a = 1', 'a = 10')
  await tab.open(B, 'b')
  tab.type('InterpretHealth', 'b = 2', 'b = 20')
  await tab.open(A, 'a')
  tab = await tab.reload()

  await tab.save()
  await tab.open(B, 'b')
  await tab.save()

  expect(disk.read(A)).toBe(files[A].replace(inHealth('a = 1'), 'a = 10'))
  expect(disk.read(B)).toBe(files[B].replace(inHealth('b = 2'), 'b = 20'))
})

test("the user's own workspace is never tied to a file, by way of Saved and a reload", async () => {
  let { disk, tab } = await editingA()
  tab.type('InterpretHealth', 'a = 1', 'a = 10')
  const own = { ...blankWorkspaces.karmada, draft: { ...tab.shown().draft, name: 'own' } }
  tab.openOwn(own)
  tab = await tab.reload()
  await tab.save()
  expect(tab.shown()).toEqual(own)
  expect(disk.all()).toEqual(files)

  tab.openSaved((await tab.listSaved()).find(({ tie }) => tie))
  tab = await tab.reload()
  await tab.save()
  expect(disk.read(A)).toContain('a = 10')
  expect((await tab.listSaved()).map(({ workspace }) => workspace)).toEqual([own])
})

test('an edit does not carry over to another checkout on the same port', async () => {
  const { desk, tab } = await editingA()
  tab.type('InterpretHealth', 'a = 1', 'a = 10')
  await tab.leave()
  const other = desk.checkout(files)

  const next = await desk.openTab(other.serve(), tab.session)
  await next.save()
  expect(next.messages()).toContain('not open in this tab')
  await next.open(A, 'a')
  await next.save()

  expect(other.all()).toEqual(files)
})

test.each([
  [
    '"Back to my work"',
    async ({ tab }) => {
      await tab.followAddress('#example=widget')
      await tab.action('Back to my work')()
      return tab
    },
  ],
  [
    'opening another entry and reloading',
    async ({ tab }) => {
      await tab.open(B, 'b')
      const reloaded = await tab.reload()
      expect(reloaded.shown().draft.name).toBe('b')
      await reloaded.open(A, 'a')
      return reloaded
    },
  ],
  ['a restart, in a new tab', ({ desk, disk, tab }) => tab.leave().then(() => desk.openTab(disk.serve()))],
])('an edit stays with its file after %s', async (_, detour) => {
  const start = await editingA()
  start.tab.type('InterpretHealth', 'a = 1', 'a = 10')

  await (await detour(start)).save()

  expect(start.disk.all()).toEqual({ ...files, [A]: files[A].replace(inHealth('a = 1'), 'a = 10') })
})

test('typed samples outlive Save, a change on disk and a reload', async () => {
  let { disk, tab } = await editingA()
  tab.updateWorkspace('karmada', { samples: { ...tab.shown().samples, observed: 'typed' } })
  tab.type('InterpretHealth', 'a = 1', 'a = 10')
  await tab.save()
  disk.change(B, 'a = 1', 'a = 5')
  await tab.refresh()
  tab = await tab.reload()

  expect(tab.shown()).toMatchObject({ samples: { observed: 'typed' }, installed: disk.read(B) })
})

test('adding a case and reloading reports no change on disk', async () => {
  let { disk, tab } = await editingA()
  addCase(tab, 'new')
  tab = await tab.reload()
  expect(tab.messages()).toBe('')

  await tab.save()
  expect(disk.read(CASES)).toMatch(/name: new\n[\s\S]*healthy: false\n$/)
})

test.each([
  ['a broken expected value', (tab) => tab.editCase(0, { expected: 'healthy: [true' }), 'the case “up”'],
  ['an expected value that is no map', (tab) => tab.editCase(0, { expected: 'true' }), 'must be a map'],
  ['a case without a name', (tab) => tab.editCase(0, { name: ' ' }), 'has no name'],
  [
    'a customization without a name',
    (tab) => tab.updateWorkspace('karmada', { draft: { ...tab.shown().draft, name: '' } }),
    'metadata.name',
  ],
  [
    'a read-only test file',
    (tab, disk) => {
      tab.editCase(0, { name: 'renamed' })
      chmodSync(join(disk.cwd, CASES), 0o444)
    },
    'read-only',
  ],
])('with %s no file is saved, and the error stays', async (_, spoil, words) => {
  const { disk, tab } = await editingA()
  tab.type('InterpretHealth', 'a = 1', 'a = 10')
  spoil(tab, disk)

  await tab.save()
  expect(disk.all()).toEqual(files)
  disk.change(B, 'a = 1', 'a = 5')
  await tab.refresh()

  expect(tab.messages()).toContain(words)
  expect(tab.shown().cases).toHaveLength(2)
})

test("deleting a file's first case keeps its header, which is not doubled if the case comes back", async () => {
  const { disk, tab } = await editingA()
  const [first, second] = tab.shown().cases
  tab.updateWorkspace('karmada', { cases: [second] })
  await tab.save()
  expect(disk.read(CASES)).toBe(header + caseOf('down'))

  tab.updateWorkspace('karmada', { cases: [first, ...tab.shown().cases] })
  await tab.save()
  expect(disk.read(CASES)).toBe(`${header}${caseOf('down')}---\n# The first.\n${caseOf('up')}`)
})

test('when two tabs save at once, the later one merges and both edits are kept', async () => {
  const { desk, disk, address, tab } = await editingA()
  addCase(tab, 'shared')
  await tab.saveNow()
  const second = await desk.openTab(address)
  second.type('InterpretHealth', 'c = 3', 'c = 30')
  tab.type('InterpretHealth', 'a = 1', 'a = 10')
  desk.beforeWrite = second.save

  await tab.save()

  expect(disk.read(A)).toMatch(/a = 10\n.*\n.*c = 30/)
  expect(disk.read(CASES).match(/name: shared/g)).toHaveLength(1)
})

test('what is typed during a write stays an edit', async () => {
  const { desk, disk, tab } = await editingA()
  tab.type('InterpretHealth', 'a = 1', 'a = 10')
  desk.beforeWrite = () => tab.type('InterpretHealth', 'a = 10', 'a = 100')
  await tab.save()
  await tab.refresh()
  expect(health(tab)).toContain('a = 100')

  await tab.save()
  expect(disk.read(A)).toContain('a = 100')
})

test('an edit follows a rename on disk, but never moves to a neighbour of a deleted customization', async () => {
  const { disk, tab } = await editingA()
  tab.type('InterpretHealth', 'a = 1', 'a = 10')
  disk.write(A, `${rulesOf('renamed')}---\n${rulesOf('neighbour')}`)
  await tab.refresh()
  expect(tab.shown().draft.name).toBe('renamed')

  disk.write(A, rulesOf('neighbour'))
  await tab.save()
  expect(disk.read(A)).toBe(rulesOf('neighbour'))
  expect(tab.messages()).toContain('no longer holds')
  expect(health(tab)).toContain('a = 10')
})

test('a test file that cannot be read is named', async () => {
  const { disk, tab } = await editingA()
  disk.change(CASES, 'healthy: true', 'healthy: [true')
  await tab.refresh()
  expect(tab.messages()).toContain(`are not run. ${CASES}`)
})
