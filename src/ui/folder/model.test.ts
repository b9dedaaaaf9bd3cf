import fc from 'fast-check'
import { expect, test } from 'vitest'
import { listEntries } from '../../views/folder/entries.ts'
import { caseOf, Desk, rulesOf } from './testing/desk.ts'

/*
 * Each word is typed once, in the browser or on disk, and starts with its place: `x0a` is the customization a of
 * checkout 0. It is owed to the user until they delete it on purpose.
 */

const kinds = { a: 'Widget', b: 'Gadget' }
const files = Object.fromEntries(
  Object.entries(kinds).flatMap(([name, kind]) => [
    [`${name}/rules.yaml`, rulesOf(name, kind)],
    [`${name}/testdata/health.yaml`, `# Header.\n\n${caseOf('up', kind)}---\n${caseOf('down', kind)}`],
  ]),
)

const wordsIn = (value: unknown): string[] => JSON.stringify(value ?? '').match(/x\d[ab]\d+/g) ?? []
/** Without the texts that were read from disk, which would keep a word in sight after it was dropped. */
const typedIn = ({ draft, cases, samples }) => [
  draft.scripts,
  cases.map(({ source: _, ...rest }) => rest),
  samples,
]
const oneOf = (list, choice) => list[choice % list.length]

class World {
  desk = new Desk()
  checkouts = [0, 1].map(() => this.desk.checkout(files))
  addresses = this.checkouts.map((each) => each.serve())
  folderIds = new Map()
  tabs = []
  owed = new Set<string>()
  /** Words that have been in a file, and may leave it only by a deletion or a choice. */
  filed = new Set<string>()
  typed = 0

  word(place) {
    const word = `x${place}${this.typed++}`
    this.owed.add(word)
    return word
  }

  giveUp(value) {
    for (const word of wordsIn(value)) for (const set of [this.owed, this.filed]) set.delete(word)
  }

  async connect(index, session = undefined) {
    const tab = await this.desk.openTab(this.addresses[index], session)
    this.folderIds.set(tab.useFolder.getState().id, index)
    return tab
  }

  placeOf(tab) {
    const tie = tab.getOpen('karmada')?.tie
    return tie && `${this.folderIds.get(tie.folder.id)}${tie.path[0]}`
  }
}

const lineOf = (choice) => new RegExp(`local ${oneOf('abc', choice)} = .*`)
const operationOf = (choice) => oneOf(['InterpretHealth', 'ReviseReplica'], choice >> 2)
const setCases = (tab, cases) => tab.updateWorkspace('karmada', { cases })

const edits = {
  script: (tab, word, choice) => tab.type(operationOf(choice), lineOf(choice), `$& -- ${word}`),
  sample(tab, word) {
    const { samples } = tab.shown()
    tab.updateWorkspace('karmada', { samples: { ...samples, status: `${samples.status}# ${word}\n` } })
  },
  addCase(tab, word) {
    const { cases, draft } = tab.shown()
    const samples = {
      desired: '',
      observed: `{apiVersion: example.io/v1, kind: ${draft.target.kind}}`,
      status: '',
      replicas: 0,
    }
    setCases(tab, [
      ...cases,
      { name: word, operation: 'InterpretHealth', samples, expected: 'healthy: true' },
    ])
  },
  changeCase(tab, word, choice) {
    const index = choice % tab.shown().cases.length
    const { name, expected } = tab.shown().cases[index] ?? {}
    if (!name) return edits.addCase(tab, word)
    tab.editCase(
      index,
      choice & 8 ? { name: `${name} ${word}` } : { expected: `${expected.trimEnd()}\n${word}: 1\n` },
    )
  },
}

function changeOnDisk(world, choice, place = `${choice % 7 === 0 ? 1 : 0}${choice % 5 === 0 ? 'b' : 'a'}`) {
  const [index, name] = place
  const disk = world.checkouts[index]
  const word = () => world.word(`${index}${name}`)
  const cases = `${name}/testdata/health.yaml`
  const line = new RegExp(`(?<=function ${operationOf(choice)}[^]*)${lineOf(choice).source}`)
  const kind = choice >> 3
  if (kind < 4) disk.change(`${name}/rules.yaml`, line, `$& -- ${word()}`)
  else if (kind === 4 || !disk.has(cases))
    disk.write(`${name}/testdata/${world.typed}.yaml`, caseOf(word(), kinds[name]))
  else if (kind === 5) disk.write(cases, `${disk.read(cases)}---\n${caseOf(word(), kinds[name])}`)
  else if (kind === 6) disk.change(cases, /^output:\n/m, `$&  ${word()}: 1\n`)
  else {
    world.giveUp(disk.read(cases))
    disk.remove(cases)
  }
}

function edit(tab, world, choice) {
  const place = world.placeOf(tab)
  if (place)
    oneOf([edits.script, edits.script, ...Object.values(edits)], choice + world.typed)(
      tab,
      world.word(place),
      choice,
    )
}

async function answerAll(tab, world, choice) {
  if (!tab.useFolder.getState().question) return
  const sides = Array.from({ length: 30 }, (_, i) => ((choice >> (i % 6)) & 1 ? 'mine' : 'disk'))
  // The words on disk that lose are from now on owed under Saved, no longer in the file.
  world.filed.clear()
  await tab.answer(sides)
}

const steps = {
  edit,
  onDisk: (_tab, world, choice) => changeOnDisk(world, choice),
  async collide(tab, world, choice) {
    const place = world.placeOf(tab)
    if (!place) return
    if (choice < 32) edits.script(tab, world.word(place), choice)
    else edits.changeCase(tab, world.word(place), 0)
    changeOnDisk(world, choice, place)
    await steps.save(tab, world, choice + world.typed)
  },
  deleteCase(tab, world, choice) {
    const gone = oneOf(tab.shown().cases, choice)
    world.giveUp(gone)
    setCases(
      tab,
      tab.shown().cases.filter((each) => each !== gone),
    )
  },
  poll: (tab) => tab.refresh(),
  pause: (tab) => tab.saveNow(),
  async save(tab, world, choice) {
    await tab.save()
    if (choice % 4 > 0) await answerAll(tab, world, choice)
    if (!/^(Saved|Nothing to save)/m.test(tab.messages())) return
    const [index, name] = world.placeOf(tab) ?? ''
    const { draft, cases } = tab.shown()
    const own = Object.entries(world.checkouts[index]?.all() ?? {}).filter(([path]) => path[0] === name)
    if (tab.currentEditing() && !tab.useFolder.getState().question)
      expect(wordsIn(own)).toEqual(expect.arrayContaining(wordsIn(typedIn({ draft, cases }))))
  },
  async saveInARace(tab, world, choice) {
    const other = world.tabs.find((each) => each !== tab)
    world.desk.beforeWrite = oneOf(
      [
        () => changeOnDisk(world, choice),
        () => edit(tab, world, choice),
        async () => {
          other?.focus()
          await other?.save()
          tab.focus()
        },
      ],
      choice,
    )
    await tab.save()
    world.desk.beforeWrite = undefined
  },
  open: (tab, _world, choice) => tab.open(`${oneOf('aab', choice)}/rules.yaml`, oneOf('aab', choice)),
  async openSaved(tab, _world, choice) {
    const saved = oneOf(await tab.saveNow().then(tab.listSaved), choice)
    if (saved) tab.openSaved(saved)
  },
  async example(tab, _world, choice) {
    await tab.followAddress('#example=widget')
    if (choice % 3 > 0) await tab.action('Back to my')?.()
  },
  async reload(tab, { tabs }) {
    tabs[tabs.indexOf(tab)] = await tab.reload()
  },
  async secondTab(_tab, world) {
    if (world.tabs.length < 2) world.tabs.push(await world.connect(0))
  },
  async restart(tab, world, choice) {
    const index = choice % 3 === 0 ? 1 : 0
    await tab.leave()
    world.addresses[index] = world.checkouts[index].serve()
    world.tabs[world.tabs.indexOf(tab)] = await world.connect(index, choice & 1 ? tab.session : undefined)
  },
}

async function checkWords(world) {
  const onDisk = world.checkouts.flatMap((checkout, index) => {
    const all = checkout.all()
    expect(listEntries(all).unreadable).toEqual({})
    for (const [path, text] of Object.entries(all))
      expect(wordsIn(text).filter((word) => !word.startsWith(`x${index}${path[0]}`))).toEqual([])
    return wordsIn(all)
  })
  expect([...world.filed].filter((word) => !onDisk.includes(word))).toEqual([])
  for (const word of onDisk) if (world.owed.has(word)) world.filed.add(word)

  const reachable = [...onDisk]
  for (const tab of world.tabs) {
    const saved = (await tab.listSaved()).map(({ workspace }) => workspace)
    reachable.push(...wordsIn([tab.shown(), ...saved].map(typedIn)))
  }
  expect([...world.owed].filter((word) => !reachable.includes(word))).toEqual([])
}

const names = [
  ...Object.keys(steps),
  'edit',
  'edit',
  'edit',
  'edit',
  'onDisk',
  'onDisk',
  'save',
  'save',
  'open',
]
const story = fc.array(fc.tuple(fc.constantFrom(...names), fc.nat(1), fc.noBias(fc.nat(63))), {
  maxLength: 50,
  size: 'max',
})

test('no text typed in the browser or on disk is lost, or lands in another file', async () => {
  const play = async (moves) => {
    const world = new World()
    world.tabs.push(await world.connect(0))
    await world.tabs[0].open('a/rules.yaml', 'a')
    for (const [name, tabIndex, choice] of moves) {
      const tab = oneOf(world.tabs, tabIndex)
      tab.focus()
      await steps[name](tab, world, choice)
      await tab.settle()
      await checkWords(world)
    }
  }
  await fc.assert(fc.asyncProperty(story, play), { seed: 25, numRuns: 30 })
}, 120_000)
