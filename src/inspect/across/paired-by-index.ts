import { formatPath, getIn, isObject, type Json, mapValues, type Path } from '../../kube/json.ts'
import type { Check, Sighting } from '../check.ts'
import { firstDifference } from '../probing/difference.ts'
import { changed, representatives } from '../probing/inputs.ts'
import type { Lab } from '../probing/lab.ts'
import { comesFrom } from '../source/origins.ts'
import { writeOf } from '../source/writes.ts'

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

function* swapsIn(lab: Lab, path: Path, items: Json[]): Generator<Sighting> {
  const { source, given } = lab
  const marked = { ...given.args, desired: mapValues(given.args.desired ?? {}, numbered) }
  const [before, after] = [items, items.toReversed()].map(
    (list) => lab.run(changed(marked, 'observed', path, list)).results?.retained,
  )
  const change = before && after ? firstDifference(unordered(before), unordered(after)) : undefined
  const depth = change?.path.findIndex((step) => typeof step === 'number') ?? -1
  const list = change?.path.slice(0, depth) ?? []
  if (depth < 0 || !Array.isArray(getIn(given.args.desired, list))) return

  const picks = source.all('IndexExpression')
  const pick =
    picks.find((node) => comesFrom(source, node.base, 'observed', path)) ??
    picks.find((node) => comesFrom(source, node.base, 'desired', list))
  const field = formatPath(path)
  yield {
    range: source.rangeFor(pick ?? writeOf(source, change?.path ?? [])?.node),
    message: `When the member has \`${field}\` in another order, the template's items get each other's values.`,
    trial: lab.probe(
      `a member with ${field} in another order`,
      changed(given.args, 'observed', path, items.toReversed()),
    ),
  }
}

export const pairedByIndex: Check = {
  *probe(lab) {
    if (lab.operation !== 'Retain') return
    for (const { input, path, value } of representatives(lab.placesRead())) {
      if (
        input !== 'observed' ||
        !Array.isArray(value) ||
        !isObject(value[0]) ||
        !lab.wasRead(input, [...path, 0])
      )
        continue
      yield* swapsIn(lab, path, [...value, strangerTo(value[0])])
    }
  },
}
