// Laws of the review itself, on each recorded customization that has a fault.
import { expect, test } from 'vitest'
import { readCustomizations, toDraft } from '../karmada/customization/read.ts'
import { readCases } from '../karmada/testing/recorded.ts'
import { readDocuments } from '../kube/documents.ts'
import { mapValues } from '../kube/json.ts'
import { parse } from '../lua/syntax/parse.ts'
import { tokenize } from '../lua/syntax/tokens.ts'
import { offsetsOf } from '../lua/syntax/tree.ts'
import { startingMembers } from '../resource/members.ts'
import { LineIndex } from '../text/positions.ts'
import { examine } from './examine.ts'
import { loadSubject } from './search/subject.ts'
import { contextOf, crdOf } from './testing/customizations.ts'

const SEED = 20260105
/** Names and words that a rule might be tempted to read. */
const NAMES = ['i', 'k', 'key', 'idx', 'name', 'ready', 'failed', 'status', 'conditions', 'total', 'x']
const COMMENTS = [
  'Ready for review',
  'status.phase = "Failed"',
  'observedGeneration',
  'for k in pairs(t) do',
  'TODO',
]

function randomFrom(seed) {
  let state = seed
  return (choices) => {
    state = (state * 48271) % 2147483647
    return choices[state % choices.length]
  }
}

/** The same tokens with other locals, comments and line breaks. */
function disguised(text, pick) {
  const { tokens } = tokenize(text)
  const taken = new Set(tokens.map((token) => token.text))
  const renamed = new Map()
  for (const { declaration, references } of parse(text).script.scopes.variables) {
    if (!declaration) continue
    let name = pick(NAMES)
    while (taken.has(name)) name += '_'
    taken.add(name)
    for (const node of [declaration, ...references.map((use) => use.node)])
      renamed.set(offsetsOf(node)[0], name)
  }
  return tokens
    .map((token, index) => {
      // A parenthesis on a new line would start a statement of its own.
      const mayBreak = tokens[index + 1]?.text !== '('
      const gap = mayBreak ? pick([' ', ' ', ' ', ' ', '\n', '\n\n\t', ` -- ${pick(COMMENTS)}\n`]) : ' '
      return (renamed.get(token.start) ?? token.text) + gap
    })
    .join('')
}

/** Each finding with the number of the token that it starts at. */
async function findingsIn(context) {
  const { findings } = await examine(context)
  return findings.map(({ id, severity, operation, range }) => {
    const text = context.draft.scripts[operation]
    const offset = new LineIndex(text).offsetAt(range.start)
    return `${severity} ${id} ${operation} ${tokenize(text).tokens.findIndex(({ end }) => end > offset)}`
  })
}

const recorded = ['review', 'laws']
  .flatMap((file) => readCases(new URL(`./recorded/${file}.jsonl`, import.meta.url)))
  .filter(({ finding }) => finding)

test.each(recorded.map((each, index) => [each.name, each, index]))(
  'comments, layout and the names of locals change no finding: %s',
  async (_, { customizations, samples = '', crd = '' }, index) => {
    const [{ name, target, scripts }] = readCustomizations(customizations).customizations.map(toDraft)
    const objects = readDocuments(samples).documents.flatMap(({ value }) => value.items ?? value)
    const findingsWith = (each) =>
      findingsIn({
        draft: { name, target, scripts: each },
        installed: [],
        calls: [],
        objects,
        crd,
        withoutFixes: true,
      })
    const pick = randomFrom(SEED + index)

    expect(await findingsWith(mapValues(scripts, (text) => disguised(text, pick)))).toEqual(
      await findingsWith(scripts),
    )
  },
)

const FIELDS = ['alpha', 'beta', 'gamma']

/** A health script that takes random optional fields for granted, some of them behind a branch. */
function carelessScript(pick) {
  const read = () => `obj.${pick(['spec', 'status'])}.${pick(FIELDS)}`
  const operand = () => pick([read(), read(), `(${read()} or 0)`])
  const guard = () =>
    pick([`${read()} ~= 0`, `${read()} == nil`, `obj.spec.mode == "${pick(['Fast', 'Slow'])}"`])
  const branches = [0, 1].map(() => `  if ${guard()} then return ${operand()} > ${operand()} end`)
  return `function InterpretHealth(obj)\n${branches.join('\n')}\n  return ${operand()} >= 1\nend`
}

test.each(Array.from({ length: 12 }, (_, index) => index))(
  'a valid sample removes no finding that the CRD shows (%i)',
  async (index) => {
    const pick = randomFrom(SEED + 97 * index)
    const properties = Object.fromEntries(FIELDS.map((key) => [key, { type: 'integer' }]))
    const mode = { type: 'string', enum: ['Fast', 'Slow'] }
    const crd = crdOf({
      spec: { type: 'object', properties: { ...properties, mode } },
      status: { type: 'object', properties },
    })
    const context = contextOf(carelessScript(pick), { crd, withoutFixes: true })
    const [blank] = startingMembers((await loadSubject(context)).kind)
    const counts = () =>
      Object.fromEntries(FIELDS.flatMap((key) => pick([[], [[key, 0]], [[key, 5]], [[key, 5]]])))
    const sample = { ...blank, spec: { ...counts(), mode: pick(mode.enum) }, status: counts() }
    const placesIn = async (each) =>
      (await findingsIn(each)).map((finding) => finding.replace(/^(error|warning) \S+/, ''))

    const alone = await placesIn(context)

    expect(alone).not.toEqual([])
    expect(await placesIn({ ...context, objects: [sample] })).toEqual(expect.arrayContaining(alone))
  },
)
