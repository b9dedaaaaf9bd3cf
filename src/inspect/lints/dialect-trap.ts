// Finds code that is right in standard Lua and not in Karmada's: patterns, dates, and statements that its compiler
// gets wrong. Such code passes review by anyone who knows Lua, and most of it gives a wrong value without an error.
//
//   tonumber(version:match("^v(%d+)"))   -- raises an error when nothing matches
import type { Json } from '../../kube/json.ts'
import type { Call, Expression } from '../../lua/syntax/nodes.ts'
import { argumentsOf, isCall, rangeOf } from '../../lua/syntax/tree.ts'
import { applyEdits } from '../../text/edits.ts'
import type { ReviewedScript } from '../reviewed-script.ts'
import type { Law, Violation } from '../rule.ts'
import type { Trial } from '../search/input.ts'
import { insert, replace } from '../source/edits.ts'
import { literalOf } from '../source/nodes.ts'
import type { Source } from '../source/source.ts'
import { matchTraps, patternTraps } from './dialect-patterns.ts'
import { statementTraps } from './dialect-statements.ts'
import { callsOf, libraryFunctionOf } from './library-calls.ts'
import { restoring } from './offers.ts'

const DATE_LETTERS = 'AbBcdFHImMpPSwXyYzZ%'
const SPELLED_OUT: Record<string, string> = {
  '%T': '%H:%M:%S',
  '%R': '%H:%M',
  '%D': '%m/%d/%y',
  '%x': '%m/%d/%y',
  '%h': '%b',
}
const BARE_EXPONENT = /^\s*[-+]?\d+e[-+]?\d+\s*$/i

export const dialectTrap: Law = {
  id: 'dialect-trap',
  title: "Karmada's Lua differs here",
  lesson: 'This is right in standard Lua, but Karmada runs gopher-lua.',
  *find(source, { context }) {
    yield* patternTraps(source)
    yield* matchTraps(source)
    yield* dateLetters(source)
    yield* statementTraps(source, context.release)
  },
  *check(script) {
    const failing = script.exploration.distinct.filter(({ run }) => run.error)
    for (const trial of [...script.passing, ...failing]) yield* valueTraps(script, trial)
  },
}

function* dateLetters(source: Source): Generator<Violation> {
  const formats = callsOf(source, 'os.date').flatMap((call) => argumentsOf(call).slice(0, 1))
  for (const node of formats.flatMap((format) => source.literalsBehind(format))) {
    const verbs =
      String(literalOf(node))
        .match(/%./g)
        ?.filter((verb) => !DATE_LETTERS.includes(verb.charAt(1))) ?? []
    const [verb] = verbs
    if (!verb) continue
    const effect = { '%a': 'as `mon` on any day', '%x': 'as the time of day' }[verb] ?? 'as it is typed'
    const spelled = source.textOf(node).replace(/%./g, (each) => SPELLED_OUT[each] ?? each)
    yield {
      range: source.rangeFor(node),
      message: `Karmada's \`os.date\` writes \`${verb}\` ${effect}.`,
      ...(verbs.every((each) => each in SPELLED_OUT) &&
        restoring({ title: `Change to ${spelled}`, edits: [replace(node, spelled)] })),
    }
  }
}

/** Prints each watched value that is a text, or for a list whose first item is a number, that number. */
const WATCHER =
  'local function rulepadWatch(call, value) local first = type(value) == "table" and value[1]; if type(value) == "string" or type(first) == "number" then print("rulepad", call, first or value) end return value end '

const holdsExponent = (value: Json | undefined): boolean =>
  typeof value === 'object'
    ? Object.values(value ?? {}).some(holdsExponent)
    : /\de[-+]?\d/i.test(String(value)) ||
      (typeof value === 'number' && value !== 0 && Math.abs(value) < 1e-4)

/** Whether the number that `table.concat` may return becomes a text anyway. */
function isMadeText(source: Source, call: Call): boolean {
  const parent = source.parentOf(call)
  if (parent?.type === 'BinaryExpression') return parent.operator === '..'
  return (
    !!parent &&
    isCall(parent) &&
    ['tostring', 'string.format', 'print', 'error'].includes(String(libraryFunctionOf(source, parent)))
  )
}

/** The traps that depend on a value, which is seen by running the script with its arguments watched. */
function* valueTraps({ source, budget }: ReviewedScript, given: Trial): Generator<Violation> {
  const hasExponent =
    holdsExponent(given.args as Json) ||
    source.all('StringLiteral').some((node) => BARE_EXPONENT.test(String(literalOf(node))))
  const joins = callsOf(source, 'table.concat').filter((call) => !isMadeText(source, call))
  const calls = [...(hasExponent ? callsOf(source, 'tonumber') : []), ...joins].filter(
    (call) => call.type === 'CallExpression' && argumentsOf(call).length > 0,
  )
  if (calls.length === 0) return
  const edits = calls.flatMap((call, index) => {
    const { start, end } = rangeOf(argumentsOf(call)[0] as Expression)
    return [insert(start, `rulepadWatch(${index}, `), insert(end, ')')]
  })
  const { output } = budget.run(source.operation, WATCHER + applyEdits(source.text, edits), given.args)

  for (const [mark, index, value = ''] of output.map(({ text }) => text.trimEnd().split('\t'))) {
    const call = mark === 'rulepad' ? calls[Number(index)] : undefined
    if (!call) continue
    const range = source.rangeFor(call)
    if (joins.includes(call)) {
      yield {
        range,
        message: `For a list of one number, Karmada's \`table.concat\` returns the number ${value} and not a text.`,
        ...restoring({
          title: 'Wrap it in tostring',
          edits: [replace(call, `tostring(${source.textOf(call)})`)],
        }),
      }
    } else if (BARE_EXPONENT.test(value)) {
      const message = `Karmada's \`tonumber\` gives nil for \`"${value}"\`, because no dot comes before the exponent.`
      yield { range, message, advice: 'Arithmetic, as in `text + 0`, does read it.', shownBy: given }
    }
  }
}
