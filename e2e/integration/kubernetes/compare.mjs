// Holds Rulepad's answers, and the recorded ones, to a running API server.
import { readFileSync, writeFileSync } from 'node:fs'
import { isDeepStrictEqual } from 'node:util'
import { ask } from './ask.mjs'
import { randomCases } from './random-cases.mjs'

const CRDS_AT_ONCE = 24
const RECORDED = ['crd', 'edges'].map(
  (name) => new URL(`../../../src/crd/recorded/${name}.jsonl`, import.meta.url),
)

const library = (name) => import(new URL(`../../../dist/lib/${name}.js`, import.meta.url))
const readCases = (file) =>
  readFileSync(file, 'utf8')
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line))

/** Each case with the server's `answer`. */
async function answered(server, cases) {
  const byCrd = new Map()
  for (const each of cases) byCrd.set(each.crd, [...(byCrd.get(each.crd) ?? []), each])
  const [waiting, answers] = [byCrd.values(), new Map()]
  const work = async () => {
    for (const group of waiting) {
      for (const [index, answer] of (await ask(server, group)).entries()) answers.set(group[index], answer)
    }
  }
  await Promise.all(Array.from({ length: CRDS_AT_ONCE }, work))
  return cases.map((each) => ({ ...each, answer: answers.get(each) }))
}

const verdictOf = ({ crdErrors, errors, status }) =>
  crdErrors?.length ? 'CRD refused' : errors || status ? 'refused' : 'accepted'

/** The server's order varies, it repeats some errors, and it numbers its types at random. */
function wordsOf({ crdErrors, errors, object, warnings = [], otherWarnings = [] }) {
  const lines = [
    ...(crdErrors ?? []).map(({ field, message }) => `${field}: ${message}`),
    ...(errors ?? []).map(({ field, reason, message }) => `${field}: ${reason}: ${message}`),
    ...warnings,
    ...otherWarnings,
  ]
  return { object, lines: [...new Set(lines.map((line) => line.replace(/selfType\d+/g, 'selfType')))].sort() }
}

/** The differences in wording that the manual lists. Each gives the same verdict. */
const KNOWN = {
  'an object that cannot be decoded gets an error on its field': ({ status }) => status !== undefined,
  'a keyword beside the status subresource is named, without the whole schema': ({ crdErrors }) =>
    crdErrors?.some(({ message }) => message.includes('fields are allowed at the root of the schema')),
}

const agrees = ({ answer, ours }) =>
  verdictOf(answer) === verdictOf(ours) && isDeepStrictEqual(wordsOf(answer), wordsOf(ours))

/** The server walks a map in random order, so which fault it meets first can change from one request to the next. */
async function askedAgain(server, each) {
  const answers = agrees(each) ? [] : await ask(server, Array(20).fill(each))
  const answer = answers.find((answer) => agrees({ ...each, answer }))
  return answer ? { ...each, answer, varies: true } : each
}

function tally(title, cases) {
  const counts = {}
  let failures = 0
  for (const { answer, ours, varies, ...each } of cases) {
    const [theirs, mine] = [answer, ours].map(wordsOf)
    const isSameVerdict = verdictOf(answer) === verdictOf(ours)
    const known = isSameVerdict && Object.keys(KNOWN).find((name) => KNOWN[name](answer))
    let result = varies ? 'same as one of the server’s varying answers' : `same answer (${verdictOf(answer)})`
    if (!agrees({ answer, ours })) {
      result = known ? `known: ${known}` : isSameVerdict ? 'OTHER WORDS' : 'OTHER VERDICT'
      if (!known && ++failures <= 20) {
        const only = (a, b) => ({
          object: a.object,
          lines: a.lines.filter((line) => !b.lines.includes(line)),
        })
        console.log(`${result}\n  case   ${JSON.stringify(each)}`)
        console.log(
          `  server ${JSON.stringify({ ...only(theirs, mine), status: answer.status })}\n  other  ${JSON.stringify(only(mine, theirs))}`,
        )
      }
    }
    counts[result] = (counts[result] ?? 0) + 1
  }
  console.log(`\n${title}: ${cases.length} cases`)
  for (const [result, count] of Object.entries(counts).sort())
    console.log(`${String(count).padStart(7)}  ${result}`)
  return failures
}

async function withOurs(cases) {
  const { validate } = await library('crd')
  return Promise.all(
    cases.map(async (each) => ({ ...each, ours: await validate({ ...each, request: each.subresource }) })),
  )
}

/** These all return the number of differences that are not known. */
export async function replay(server) {
  const cases = await answered(server, RECORDED.flatMap(readCases))
  const recordings = cases.map(({ expect, ...each }) => ({ ...each, ours: expect }))
  return (
    tally('The recordings against the server', recordings) +
    tally('Rulepad against the server, on recorded cases', await withOurs(cases))
  )
}

/** A refused CRD counts as one case. The objects that Rulepad offers as proof of a finding are sent too. */
export async function generate(server, { seed, count }) {
  const [{ validate }, { review }] = await Promise.all([library('crd'), library('index')])
  const cases = []
  const proofs = []
  for (let next = seed; cases.length < count; next++) {
    const ofCrd = randomCases(next)
    const [{ crd }] = ofCrd
    cases.push(...((await validate({ crd })).crdErrors.length > 0 ? ofCrd.slice(0, 1) : ofCrd))
    for (const { example } of (await review({ crd })).findings.filter((finding) => finding.example)) {
      const { object, old, request } = example
      proofs.push({ name: `proof/${next}`, crd, object, old: old || undefined, subresource: request })
    }
  }
  const all = await answered(server, [...cases, ...proofs])
  const unproved = all
    .slice(cases.length)
    .filter(({ answer }) => !answer.errors?.some(({ message }) => message.includes('no such key')))
  for (const each of unproved) console.log(`NOT PROVED\n  ${JSON.stringify(each)}`)
  const judged = []
  for (const each of await withOurs(all.slice(0, cases.length))) judged.push(await askedAgain(server, each))
  const failures = tally(`Rulepad against the server, on generated cases from seed ${seed}`, judged)
  console.log(
    `\nThe server says "no such key" to ${proofs.length - unproved.length} of the ${proofs.length} objects offered for optional-field-unguarded.`,
  )
  return failures + unproved.length
}

/** Writes the server's answer into each line of a file of cases. */
export async function record(server, file) {
  const cases = await answered(server, readCases(file))
  writeFileSync(
    file,
    cases.map(({ answer, ...each }) => `${JSON.stringify({ ...each, expect: answer })}\n`).join(''),
  )
  return tally(`Rulepad against what was recorded in ${file}`, await withOurs(cases))
}
