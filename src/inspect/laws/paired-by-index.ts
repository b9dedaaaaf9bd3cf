// Finds a Retain that copies between the items of two lists by their position.
// After an insertion, a removal or an injected sidecar, values land on the wrong item.
//
//   for i, port in ipairs(desired.spec.ports) do port.nodePort = observed.spec.ports[i].nodePort end
import type { Args } from '../../karmada/types.ts'
import { formatPath, getIn, isObject, type Json, mapValues, type Path } from '../../kube/json.ts'
import { placesRead, wasRead } from '../evidence/places-read.ts'
import type { ReviewedScript } from '../reviewed-script.ts'
import type { Law, Violation } from '../rule.ts'
import { firstDifference } from '../search/difference.ts'
import { changed } from '../search/places.ts'
import { comesFrom } from '../source/origins.ts'

export const pairedByIndex: Law = {
  id: 'paired-by-index',
  title: 'List items are paired by position',
  lesson:
    'After an insertion, a removal or an injected sidecar, values land on the wrong item. Match them by name.',
  operations: ['Retain'],
  *check(script) {
    for (const trial of script.passing) {
      for (const { input, path, value } of placesRead(script, trial)) {
        const [first] = Array.isArray(value) ? value : []
        if (input === 'observed' && isObject(first) && wasRead(trial, { input, path: [...path, 0] }))
          yield* swapsIn(script, trial.args, path, [...(value as Json[]), strangerTo(first)])
      }
    }
  },
}

/** A list that is copied whole, or added to, differs only in its order. */
function unordered(value: Json): Json {
  if (isObject(value)) return mapValues(value, unordered)
  if (!Array.isArray(value)) return value
  const items = value.map(unordered).map((item) => ({ item, text: JSON.stringify(item) }))
  return items.sort((a, b) => (a.text < b.text ? -1 : 1)).map(({ item }) => item)
}

/** An item like this one, with other names and numbers. */
function strangerTo(value: Json): Json {
  if (Array.isArray(value)) return value.map(strangerTo)
  if (isObject(value)) return mapValues(value, strangerTo)
  if (typeof value === 'number') return value + 1
  return typeof value === 'string'
    ? value.replace(/^\d+|^/, (digits) => (digits ? String(Number(digits) + 1) : 'other-'))
    : value
}

/** Tells the items of each list apart, even where they have no name. */
function numbered(value: Json): Json {
  if (Array.isArray(value))
    return value.map((item, index) =>
      isObject(item) ? { ...mapValues(item, numbered), ' position': index } : item,
    )
  return isObject(value) ? mapValues(value, numbered) : value
}

function* swapsIn(script: ReviewedScript, args: Args, path: Path, items: Json[]): Generator<Violation> {
  const { source } = script
  const marked = { ...args, desired: mapValues(args.desired ?? {}, numbered) }
  const [before, after] = [items, items.toReversed()].map(
    (list) => script.run(changed(marked, 'observed', path, list)).results?.retained,
  )
  const change = before && after ? firstDifference(unordered(before), unordered(after)) : undefined
  const depth = change?.path.findIndex((step) => typeof step === 'number') ?? -1
  const list = change?.path.slice(0, depth) ?? []
  if (depth < 0 || !Array.isArray(getIn(args.desired, list))) return

  const picks = source.all('IndexExpression')
  const pick =
    picks.find((node) => comesFrom(source, node.base, 'observed', path)) ??
    picks.find((node) => comesFrom(source, node.base, 'desired', list))
  const field = formatPath(path)
  yield {
    range: pick ? source.rangeFor(pick) : script.blame({ args }, list),
    message: `When the member has \`${field}\` in another order, the template's items get each other's values.`,
    shownBy: script.trial(
      `a member with ${field} in another order`,
      changed(args, 'observed', path, items.toReversed()),
    ),
  }
}
