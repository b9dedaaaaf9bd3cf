// Rulepad's Lua against Karmada's own. docs/CONTRIBUTING.md says what a recorder is.
import { spawnSync } from 'node:child_process'
import { isDeepStrictEqual } from 'node:util'
import { interpret, review } from 'rulepad'
import { observed } from './expressions.mjs'
import { program } from './programs.mjs'

const operation = 'InterpretStatus'
const MAX_SHOWN = 3
const INDENT = ' '.repeat(8)

const customizationOf = (script) => `apiVersion: config.karmada.io/v1alpha1
kind: ResourceInterpreterCustomization
metadata: { name: generated }
spec:
  target: { apiVersion: example.io/v1, kind: Widget }
  customizations:
    statusReflection:
      luaScript: |
${script.replace(/^(?=.)/gm, INDENT)}`

/** `1.17=/path/to/one,1.19=/path/to/another` */
export function recordersIn(text) {
  return text.split(',').map((entry) => {
    const [, release, path] = /^\s*([^=\s]+)=(.+)$/.exec(entry) ?? []
    if (!path)
      throw new Error(`LUA_RECORDERS must be RELEASE=PATH pairs with commas between, not "${entry}".`)
    return { release, path }
  })
}

function record(path, scripts) {
  const input = scripts.map((script) => `${JSON.stringify({ operation, script, observed })}\n`).join('')
  const { stdout, error } = spawnSync(path, { input, encoding: 'utf8', maxBuffer: 2 ** 30 })
  if (error) throw new Error(`${path} did not run: ${error.message}`)
  const answers = stdout.split('\n').filter(Boolean)
  if (answers.length !== scripts.length)
    throw new Error(`${path} answered ${answers.length} of ${scripts.length} cases.`)
  return answers.map((line) => JSON.parse(line))
}

function applied(text, edits) {
  const lines = text.split('\n')
  const offsetOf = ({ line, column }) =>
    lines.slice(0, line - 1).reduce((sum, each) => sum + each.length + 1, column - 1)
  return edits
    .map(({ range, text }) => ({ start: offsetOf(range.start), end: offsetOf(range.end), text }))
    .reverse()
    .sort((a, b) => b.start - a.start)
    .reduce((all, { start, end, text }) => all.slice(0, start) + text + all.slice(end), text)
}

/** The script after each quick fix that a review of it offers. */
async function fixedVersions(script, release) {
  const { findings } = await review({ customizations: customizationOf(script), samples: observed, release })
  return findings.flatMap(({ inScript }) => (inScript?.fix ? applied(script, inScript.fix.edits) : []))
}

async function compare(title, { release, path }, scripts) {
  const recorded = record(path, scripts)
  const wrong = []
  let declined = 0
  for (const [index, script] of scripts.entries()) {
    const ours = await interpret({ customizations: customizationOf(script), operation, observed, release })
    const [got, wanted] = [ours, recorded[index]].map(({ error, results }) => error ?? results)
    if (ours.stage === 'not-checked') declined++
    else if (!isDeepStrictEqual(got, wanted)) wrong.push({ script, got, wanted })
  }
  for (const { script, got, wanted } of wrong.slice(0, MAX_SHOWN))
    console.log(`${script}Rulepad: ${JSON.stringify(got)}\nKarmada: ${JSON.stringify(wanted)}\n`)
  const share = ((100 * declined) / Math.max(scripts.length, 1)).toFixed(1)
  console.log(
    `Karmada ${release}, ${scripts.length} ${title}: ${wrong.length} wrong, ${declined} declined (${share}%).`,
  )
  return wrong.length
}

/** Gives the number of wrong answers. */
export async function compareLua(recorders, { seed, programs, reviewed }) {
  const scripts = Array.from({ length: programs }, (_, index) => program(seed + index))
  let wrong = 0
  for (const recorder of recorders) {
    wrong += await compare('programs', recorder, scripts)
    const fixed = []
    for (const script of scripts.slice(0, reviewed))
      fixed.push(...(await fixedVersions(script, recorder.release)))
    if (fixed.length === 0) throw new Error('No program was offered a quick fix, so none was compared.')
    wrong += await compare('quick fixes', recorder, fixed)
  }
  return wrong
}
