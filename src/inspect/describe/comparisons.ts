// A script's own comparisons of numbers and of fields, as facts that can be tested on an object.
import type { Json, JsonObject } from '../../kube/json.ts'
import type { Expression } from '../../lua/syntax/nodes.ts'
import { argumentsOf, isCall } from '../../lua/syntax/tree.ts'
import { formatSteps } from '../../resource/steps.ts'
import { calleeOf } from '../source/nodes.ts'
import type { Source } from '../source/source.ts'
import type { Fact, Watched } from './watched.ts'

const MAX_READINGS = 12

type Value = Json | undefined

/** One side of a comparison. */
interface Term {
  words: string
  places: Watched[]
  valuesIn(object: JsonObject): Value[]
}

const asNumber = (value: Value): Value =>
  typeof value === 'string' && /^\d+$/.test(value) ? Number(value) : value

const mapped = (term: Term, change: (value: Value) => Value, words = term.words): Term => ({
  ...term,
  words,
  valuesIn: (object) => term.valuesIn(object).map(change),
})

const ARITHMETIC: Partial<Record<string, (a: number, b: number) => number>> = {
  '+': (a, b) => a + b,
  '-': (a, b) => a - b,
  '*': (a, b) => a * b,
  '/': (a, b) => a / b,
}

/** Each pair of values, of which one side has just one unless both stand for the items of a list. */
function paired(left: Term, right: Term, object: JsonObject): [Value, Value][] {
  const [ones, others] = [left.valuesIn(object), right.valuesIn(object)]
  const length = ones.length === 0 || others.length === 0 ? 0 : Math.max(ones.length, others.length)
  return Array.from({ length }, (_, index) => [ones[index % ones.length], others[index % others.length]])
}

/** The places that an expression hands to a function, also through `string.lower` and the like. */
export function placesBehind(source: Source, places: Watched[], node: Expression | undefined): Watched[] {
  const value = node && source.definitionOf(node)
  if (!value) return []
  if (isCall(value)) return placesBehind(source, places, receiverOf(value))
  const fields = source.flow.fieldsOf(value).map(({ steps }) => formatSteps(steps))
  return places.filter(({ field }) => fields.includes(formatSteps(field.steps)))
}

/** `s` for both `string.find(s, …)` and `s:find(…)`. */
export const receiverOf = (call: Parameters<typeof calleeOf>[0]): Expression | undefined =>
  call.base.type === 'MemberExpression' && call.base.indexer === ':' ? call.base.base : argumentsOf(call)[0]

/** All that an expression may stand for: in a helper, one term for each field that it is called with. */
function termsOf(source: Source, places: Watched[], expression: Expression | undefined): Term[] {
  const node = expression && source.definitionOf(expression)
  const terms = (part: Expression | undefined): Term[] => termsOf(source, places, part).slice(0, MAX_READINGS)
  if (!node) return []
  if (node.type === 'NumericLiteral')
    return [{ words: String(node.value), places: [], valuesIn: () => [node.value] }]
  if (node.type === 'UnaryExpression' && node.operator === '#')
    return terms(node.argument).map((term) =>
      mapped(
        term,
        (value) => (value === undefined ? value : Object.keys(value ?? {}).length),
        `the length of ${term.words}`,
      ),
    )
  if (node.type === 'LogicalExpression' && node.operator === 'or') {
    const { right } = node
    const fallback =
      right.type === 'NumericLiteral'
        ? right.value
        : right.type === 'TableConstructorExpression'
          ? []
          : undefined
    if (fallback !== undefined)
      return terms(node.left).map((term) => mapped(term, (value) => value ?? fallback))
  }
  if (isCall(node) && calleeOf(node) === 'tonumber')
    return terms(receiverOf(node)).map((term) => mapped(term, asNumber))
  if (isCall(node) && calleeOf(node) === 'tostring')
    return terms(receiverOf(node)).map((term) => mapped(term, String))
  const compute = node.type === 'BinaryExpression' ? ARITHMETIC[node.operator] : undefined
  if (compute && node.type === 'BinaryExpression') {
    const inner = ({ words }: Term): string =>
      / [-+*/] /.test(words) && node.operator !== '+' ? `(${words})` : words
    return terms(node.left).flatMap((left) =>
      terms(node.right).map((right) => ({
        words: `${inner(left)} ${node.operator} ${inner(right)}`,
        places: [...left.places, ...right.places],
        valuesIn: (object) =>
          paired(left, right, object).map(([a, b]) =>
            typeof a === 'number' && typeof b === 'number' ? compute(a, b) : undefined,
          ),
      })),
    )
  }
  const direct = isCall(node) ? source.flow.fieldsOf(node).map(({ steps }) => formatSteps(steps)) : undefined
  const own = direct
    ? places.filter(({ field }) => direct.includes(formatSteps(field.steps)))
    : placesBehind(source, places, node)
  return own.map((place) => ({ words: place.name, places: [place], valuesIn: place.valuesIn }))
}

const ordered =
  (holds: (a: number | string, b: number | string) => boolean) =>
  (a: Value, b: Value): boolean =>
    (typeof a === 'number' || typeof a === 'string') && typeof a === typeof b && holds(a, b as typeof a)

type Relation = [words: string, holds: (a: Value, b: Value) => boolean]

const equality: Relation[] = [
  ['is', (a, b) => a === b],
  ['is not', (a, b) => a !== b],
]
const below: Relation[] = [
  ['is less than', ordered((a, b) => a < b)],
  ['is at least', ordered((a, b) => a >= b)],
]
const above: Relation[] = [
  ['is more than', ordered((a, b) => a > b)],
  ['is at most', ordered((a, b) => a <= b)],
]

/** For each operator: what it says and the opposite, then the same when the sides change places. */
const RELATIONS: Partial<Record<string, [Relation[], Relation[]]>> = {
  '==': [equality, equality],
  '~=': [equality, equality],
  '<': [below, above],
  '>=': [below, above],
  '>': [above, below],
  '<=': [above, below],
}

const rankOf = ({ places }: Term): number =>
  Number(places.length > 0) + Number(places.some(({ field }) => field.isInStatus))

export function comparisonsIn(source: Source, places: Watched[]): Fact[] {
  return source.all('BinaryExpression').flatMap(({ operator, left, right }) => {
    const relations = RELATIONS[operator]
    const rights = relations ? termsOf(source, places, right) : []
    const pairs = rights.flatMap((other) => termsOf(source, places, left).map((one) => [one, other] as const))
    return pairs.slice(0, MAX_READINGS).flatMap(([one, other]): Fact[] => {
      // The status goes on the left, as in "status.ready is less than spec.replicas".
      const isSwapped = rankOf(other) > rankOf(one)
      const [first, second] = isSwapped ? [other, one] : [one, other]
      const used = [...first.places, ...second.places]
      const some = used.some(({ isMany }) => isMany) ? 'some ' : ''
      return (used.length > 0 ? (relations?.[Number(isSwapped)] ?? []) : []).map(([words, holds]) => ({
        places: used,
        words: `${some}${first.words} ${words} ${second.words}`,
        holds: (object) => paired(first, second, object).some(([a, b]) => holds(a, b)),
      }))
    })
  })
}
