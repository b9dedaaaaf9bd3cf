import { readdirSync, readFileSync } from 'node:fs'
import fc from 'fast-check'
import { expect, test } from 'vitest'
import { examples } from '../examples/catalog.ts'
import { filesOf } from '../examples/files.ts'
import { entrances } from './testing/entrances.ts'
import { slips } from './testing/slips.ts'

const SEED = Number(process.env.SEED ?? 26)
const COMPLAINTS = [
  'findings',
  'problems',
  'diagnostics',
  'notChecked',
  'warnings',
  'remarks',
  'error',
  'errors',
  'crdErrors',
  'refused',
  'message',
  'hint',
]

/** Everything in an answer that keeps it from being green. */
function complaintsIn(answer) {
  if (Array.isArray(answer)) return answer.flatMap(complaintsIn)
  if ('exit' in answer) {
    const lines = `${answer.stdout}${answer.stderr}`.split('\n')
    return answer.exit === 0 ? lines.filter((line) => /warning|not checked/i.test(line)) : lines
  }
  return COMPLAINTS.flatMap((key) =>
    [answer[key] ?? []].flat().map((each) => {
      if (typeof each === 'string') return `${key}: ${each}`
      return `${each.severity}: ${each.range ? `line ${each.range.start.line}` : ''} ${each.field ?? ''} ${each.message}`
    }),
  )
}

const withoutNumbers = (value) => JSON.stringify(value).replace(/\d+/g, '0')

function byName(given) {
  const files = {}
  for (const { name, text } of given) {
    const key = name.includes('/testdata/') ? 'cases' : /([\w-]+)\.yaml$/.exec(name)[1]
    files[key] = key in files ? `${files[key]}---\n${text}` : text
  }
  return files
}

/** The slips after which an entrance neither names the place nor answers as it would for what was meant. */
async function unnoticed({ files: clean, view }, { takes, ask, separates, handsOn }, pick) {
  const answers = new Map()
  const answerTo = async (files) => {
    const key = JSON.stringify(files)
    if (!answers.has(key)) answers.set(key, await ask(files, clean))
    return answers.get(key)
  }
  const missed = []
  for (const name of takes.filter((each) => each in clean)) {
    for (const [what, slip] of Object.entries(slips)) {
      const { text, meant, word, isJoined } = slip(clean[name], pick)
      const answer = await answerTo({ ...clean, [name]: text })
      const namesPlace = (each) => /line \d|\.yaml:\d/.test(each) || (word && each.includes(word))
      // The gallery's customizations have no error, so the slow review of the clean files is not needed then.
      if (
        view === 'karmada' &&
        complaintsIn(answer).some((each) => /\berror: /.test(each) && namesPlace(each))
      )
        continue
      const before = new Set(complaintsIn(await answerTo(clean)).map(withoutNumbers))
      const said = complaintsIn(answer).filter((each) => !before.has(withoutNumbers(each)))
      if (said.some(namesPlace)) continue
      if (handsOn?.(answer, text, word)) continue
      const mayAnswer = meant && (separates || !isJoined)
      if (mayAnswer && withoutNumbers(answer) === withoutNumbers(await answerTo({ ...clean, [name]: meant })))
        continue
      missed.push(`${name}: ${what}: ${said[0] ?? 'nothing was said'}`)
    }
  }
  return missed
}

const recorded = new URL('../fleet/recorded/incident-ready-count-stuck/', import.meta.url)
const incident = readdirSync(recorded).map((name) => ({
  name,
  text: readFileSync(new URL(name, recorded), 'utf8'),
}))
const subjects = [
  ...(await Promise.all(
    examples.map(async (example) => ({ ...example, files: byName(await filesOf(example)) })),
  )),
  { id: 'an incident', view: 'incident', files: byName(incident) },
]
for (const [turn, subject] of subjects.entries()) {
  for (const [index, [name, entrance]] of Object.entries(entrances[subject.view]).entries()) {
    if (entrance.needs && !(entrance.needs in subject.files)) continue
    test(`no slip in the files of ${subject.id} passes ${name} unnoticed`, async () => {
      const numbers = fc.sample(fc.noBias(fc.nat()), { seed: SEED + 100 * turn + index, numRuns: 200 })
      const pick = (options) => options[numbers.pop() % options.length]
      const missed = await unnoticed(subject, entrance, pick)

      expect(missed.length, missed.join('\n')).toBe(0)
    })
  }
}
