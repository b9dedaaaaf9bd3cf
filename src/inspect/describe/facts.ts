// What can be said of an object in the terms of one script: its fields against its constants and against each other.
import type { Json, JsonObject } from '../../kube/json.ts'
import { toBytes } from '../../lua/bytes.ts'
import { Vm } from '../../lua/vm.ts'
import { groupBy } from '../../text/collections.ts'
import type { Source } from '../source/source.ts'
import { comparisonsIn, placesBehind, receiverOf } from './comparisons.ts'
import type { Fact, Watched } from './watched.ts'

type Value = Json | undefined
type Test = [words: string, test: (value: Value) => boolean, listed?: Fact['listed']]

const quoted = (value: Json): string => JSON.stringify(value)
const FIND = 'function find(text, pattern) return text:find(pattern) ~= nil end'

function matcher(pattern: string): (text: string) => boolean {
  const known = new Map<string, boolean>()
  return (text) => {
    if (!known.has(text))
      known.set(text, new Vm().run(FIND, 'find', [toBytes(text), toBytes(pattern)], 1).values[0] === true)
    return known.get(text) === true
  }
}

function textTests(place: Watched, source: Source): Test[] {
  const { field, usage, name } = place
  const isGivenTo = (callee: string): boolean =>
    source.calls(callee).some((call) => placesBehind(source, [place], receiverOf(call)).length > 0)
  const [isLowered, isRaised] = [isGivenTo('lower'), isGivenTo('upper')]
  const asSeen = (text: string): string =>
    isLowered ? text.toLowerCase() : isRaised ? text.toUpperCase() : text
  const inAnyCase = isLowered || isRaised ? ' in any case' : ''
  const ofText =
    (test: (text: string) => boolean): Test[1] =>
    (value) =>
      typeof value === 'string' && test(asSeen(value))

  const constants = [...usage.constants].filter((each) => typeof each === 'string')
  const allowed = field.schema?.enum ?? []
  const isListed = !name.includes('[') && (allowed.length > 0 || constants.some(Boolean))
  const isSearched = isGivenTo('find') && usage.patterns.size === 0
  const named: Test[] = [
    ...allowed.map(
      (each): Test => [`is ${quoted(each)}`, (value) => value === each, isListed ? 'value' : undefined],
    ),
    ...constants.map(
      (text): Test =>
        isSearched && text
          ? [`contains ${quoted(text)}${inAnyCase}`, ofText((seen) => seen.includes(text))]
          : [
              `is ${quoted(text)}${text && inAnyCase}`,
              ofText((seen) => seen === text),
              isListed && text ? 'value' : undefined,
            ],
    ),
    ...[...usage.patterns].map(
      (pattern): Test => [`matches ${quoted(pattern)}${inAnyCase}`, ofText(matcher(pattern))],
    ),
  ]
  const isOther = (value: Value): boolean => value !== undefined && !named.some(([, test]) => test(value))
  const others: Test[] = [['has any other value', isOther, isListed && !isSearched ? 'others' : undefined]]
  return [
    ...named,
    ...(named.length > 0 && field.parent?.goType !== 'Condition' ? others : []),
    ...constants.map(
      (text): Test => [
        `is not ${quoted(text)}`,
        (value) => !ofText((seen) => seen === text)(value),
        isListed ? 'negation' : undefined,
      ],
    ),
  ]
}

const isEmpty = (value: Value): boolean => Object.keys(value ?? {}).length === 0

function testsOf(place: Watched, source: Source): Test[] {
  const { field, usage } = place
  const flags: Test[] = [
    ['is true', (value) => value === true],
    ['is not true', (value) => value !== true],
    ['is false', (value) => value === false],
  ]
  const sizes: Test[] = [
    ['is empty or absent', isEmpty],
    ['is not empty', (value) => !isEmpty(value)],
  ]
  return [
    ['is absent', (value) => value === undefined],
    ...(field.type === 'string' ? textTests(place, source) : []),
    ...(field.type === 'boolean' || usage.constants.has(true) ? flags : []),
    ...(field.type === 'list' || usage.uses.has('collection') ? sizes : []),
    ['is set', (value) => value !== undefined],
  ]
}

export function factsAbout(places: Watched[], source: Source): Fact[] {
  const ofOne = places.flatMap((place) =>
    testsOf(place, source).flatMap(([words, test, listed]): Fact[] => {
      const fact = {
        places: [place],
        words: `${place.name} ${words}`,
        holds: (object: JsonObject) => place.valuesIn(object).some(test),
      }
      if (!place.isMany) return [{ ...fact, listed }]
      const none = { ...fact, words: `no ${fact.words}`, holds: (object: JsonObject) => !fact.holds(object) }
      return [{ ...fact, words: `some ${fact.words}` }, ...(words.startsWith('is not') ? [] : [none])]
    }),
  )
  return groupBy([...ofOne, ...comparisonsIn(source, places)], ({ words }) => words).map(([first]) => first)
}
