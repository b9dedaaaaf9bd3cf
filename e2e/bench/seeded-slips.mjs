// One slip at a time in Karmada's bundled scripts, which are read from a checkout and never shipped.
import { readdirSync, readFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { interpret } from 'rulepad'
import { parse, parseAllDocuments, stringify } from 'yaml'

const operationsByField = {
  retention: 'Retain',
  replicaResource: 'InterpretReplica',
  componentResource: 'InterpretComponent',
  replicaRevision: 'ReviseReplica',
  statusReflection: 'InterpretStatus',
  statusAggregation: 'AggregateStatus',
  healthInterpretation: 'InterpretHealth',
  dependencyInterpretation: 'InterpretDependency',
}

const LAST_FIELD = /(?<==.*\.)\w+(?=(?: or \w+\)?)?\s*$)/

/** The line once for each match, with that match replaced. */
const eachReplaced = (line, pattern, replace) =>
  [...line.matchAll(pattern)].map(
    (match) => line.slice(0, match.index) + replace(match[0]) + line.slice(match.index + match[0].length),
  )

/** Each gives the ways in which a line can slip. */
export const slipKinds = {
  '`a = a + b` becomes `a = b`': (line) => [line.replace(/^(\s*)(\S+) = \2 \+ /, '$1$2 = ')],
  "a line ends in its neighbour's field": (line, neighbours) =>
    neighbours.flatMap((other) => LAST_FIELD.exec(other) ?? []).map((key) => line.replace(LAST_FIELD, key)),
  'an assignment or `table.insert` is dropped': (line) =>
    /^\s*(table\.insert\(.*\)|[\w.[\]#]+\s+= .*[^,{\s])\s*$/.test(line) ? [''] : [],
  'a field loses a letter': (line) =>
    eachReplaced(line, /(?<=[\w\]]\.)[a-zA-Z]{5,}\b(?![("'/.\w]*["'(])/g, (key) => {
      const middle = key.length >> 1
      return key.slice(0, middle) + key.slice(middle + 1)
    }),
  'a nil guard or `or 0` is dropped': (line) =>
    eachReplaced(
      line,
      /[\w.[\]]+ ~= nil and | and [\w.[\]]+ ~= nil|[\w.[\]]+ == nil or | or (0|\{\})/g,
      () => '',
    ),
  'a nil test is flipped': (line) =>
    eachReplaced(line, /[=~]= nil/g, (test) => (test === '== nil' ? '~= nil' : '== nil')),
}

/** The bundled folders in the order of their paths, each with its cases and one live object. */
export function bundledFolders(checkout) {
  const root = join(checkout, 'pkg/resourceinterpreter/default/thirdparty/resourcecustomizations')
  const files = readdirSync(root, { recursive: true }).sort()
  const read = (file) => readFileSync(join(root, file), 'utf8')
  return files
    .filter((file) => file.endsWith('customizations.yaml'))
    .map((file) => {
      const name = dirname(file)
      const cases = files
        .filter((other) => other.startsWith(`${name}/testdata/`))
        .flatMap((other) => parseAllDocuments(read(other), { uniqueKeys: false }).map((each) => each.toJS()))
        .filter((each) => each?.operation)
      const [live] = cases
        .flatMap(({ observedObj }) => (observedObj?.status ? observedObj : []))
        .sort(
          (a, b) =>
            Number('spec' in b) - Number('spec' in a) || JSON.stringify(b).length - JSON.stringify(a).length,
        )
      return { name, manifest: parse(read(file)), cases, live }
    })
}

export function withScript(manifest, field, luaScript) {
  const copy = structuredClone(manifest)
  copy.spec.customizations[field] = { luaScript }
  return stringify(copy, { blockQuote: 'literal', lineWidth: 0 })
}

async function answersOf(customizations, cases) {
  const text = (value) => value && JSON.stringify(value)
  const answers = []
  for (const { operation, desiredObj, observedObj, statusItems, inputReplicas } of cases) {
    const { results } = await interpret({
      customizations,
      operation,
      desired: text(desiredObj),
      observed: text(observedObj),
      status: statusItems?.map(text).join('\n---\n'),
      replicas: inputReplicas,
    })
    answers.push(results)
  }
  const thisYear = new RegExp(`"${new Date().getUTCFullYear()}-[\\d-]+T[\\d:]+Z"`, 'g')
  return JSON.stringify(answers).replace(thisYear, '"now"')
}

function shuffled(items, seed) {
  let state = seed
  const random = () => {
    state = (state * 48271) % 2147483647
    return state
  }
  return items
    .map((item) => [random(), item])
    .sort(([a], [b]) => a - b)
    .map(([, item]) => item)
}

function slipsOfKind(manifest, slip) {
  return Object.entries(manifest.spec.customizations).flatMap(([field, { luaScript }]) => {
    const lines = luaScript.split('\n')
    return lines.flatMap((line, index) => {
      // The nearest lines of the same shape, past the `if` and `end` around each.
      const neighbours = [1, -1, 3, -3].flatMap((distance) => lines[index + distance] ?? [])
      const slipped = /^\s*--/.test(line) ? [] : slip(line, neighbours).filter((each) => each !== line)
      return [...new Set(slipped)].map((text) => ({
        field,
        line: index + 1,
        was: line.trim(),
        text: text.trim(),
        customizations: () => withScript(manifest, field, lines.with(index, text).join('\n')),
      }))
    })
  })
}

/** Up to `count` slips of each kind that change an answer to one of Karmada's own cases. */
export async function* exposedSlips({ manifest, cases }, count, seed) {
  const casesOf = (field) => cases.filter(({ operation }) => operation === operationsByField[field])
  const original = {}
  for (const [kind, slip] of Object.entries(slipKinds)) {
    let left = count
    for (const { customizations, ...found } of shuffled(slipsOfKind(manifest, slip), seed)) {
      const { field } = found
      original[field] ??= await answersOf(JSON.stringify(manifest), casesOf(field))
      if ((await answersOf(customizations(), casesOf(field))) === original[field]) continue
      yield { kind, ...found, customizations: customizations() }
      if (--left === 0) break
    }
  }
}
