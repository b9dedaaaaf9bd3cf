import { listEntryType, mapValueType, structOf } from '../../karmada/go-types/types.ts'
import { Vm } from '../../lua/vm.ts'
import {
  compare,
  Derived,
  fieldsIn,
  isConstant,
  itemsOf,
  NUMBER,
  sourcesOf,
  Table,
  tablesIn,
  union,
  use,
  type Value,
  write,
} from './values.ts'

type Call = (callee: Value, args: Value[]) => Value[]

export const numberFrom = (...values: Value[]): Value =>
  union(
    [NUMBER],
    sourcesOf(union(...values)).map((field) => field.asNumber),
  )

/** Keys stay keys, so that `name:lower() == "worker"` still names one. */
const textFrom = (value: Value): Value => [
  ...sourcesOf(value).map((field) => field.asString),
  ...value.filter((atom) => atom instanceof Derived && atom.type === 'key'),
]

/** Notes that Karmada decodes a value into a Go type, and so its parts into that type's fields. */
export function decodeAs(value: Value, goType: string, seen = new Set<Table>()): void {
  for (const field of fieldsIn(value)) field.goType ??= goType
  for (const table of tablesIn(value).filter((each) => !seen.has(each))) {
    seen.add(table)
    const entryType = listEntryType(goType) ?? mapValueType(goType)
    if (entryType) decodeAs(table.values(), entryType, seen)
    for (const [key, entry] of table.entries) {
      const type = structOf(goType)?.fields.get(String(key).toLowerCase())?.type
      if (type) decodeAs(entry, type, seen)
    }
  }
}

function quantities(args: Value[]): void {
  for (const field of sourcesOf(union(...args))) field.goType ??= 'Quantity'
}

function matching([subject = [], pattern = [], , isPlain]: Value[]): Value[] {
  use(subject, 'string')
  for (const field of sourcesOf(subject)) {
    for (const text of pattern.filter((atom) => typeof atom === 'string')) {
      if (isPlain?.includes(true)) field.constants.add(text)
      else field.patterns.add(text)
    }
  }
  return []
}

const MATCHES =
  'function all(s, p) local t = {} for each in s:gmatch(p) do t[#t + 1] = each end return unpack(t) end'
const MAX_MATCHES = 16

/** Splits a path such as `status.rollout.phase` as the script would. */
const matchesIn = (subject: string, pattern: string): string[] =>
  new Vm()
    .run(MATCHES, 'all', [subject, pattern], MAX_MATCHES, { maxSteps: 2000 })
    .values.filter((each) => typeof each === 'string')

const walking =
  (inOrder: boolean) =>
  ([value = []]: Value[]): Value[] => {
    use(value, inOrder ? 'list' : 'collection')
    return [[{ walks: value, inOrder }]]
  }

const changingCase =
  (change: (text: string) => string) =>
  ([value = []]: Value[]): Value[] => {
    use(value, 'string')
    return [union(textFrom(value), value.filter((atom) => typeof atom === 'string').map(change))]
  }

function podTemplate([template = []]: Value[]): Value[] {
  decodeAs(template, 'PodTemplateSpec')
  return []
}

/** What each library function says about its arguments, and what it returns. */
const functions: Record<string, (args: Value[], call: Call) => Value[]> = {
  require: ([name = []]) => [name.filter(isConstant).map((each) => ({ library: String(each) }))],
  ipairs: walking(true),
  pairs: walking(false),
  next([value = []]) {
    use(value, 'collection')
    return [fieldsIn(value).map((field) => field.key), itemsOf(value)]
  },
  type([value]) {
    use(value, 'guarded', 'typed')
    return []
  },
  tostring: ([value = []]) => [union(textFrom(value), value.filter(isConstant).map(String))],
  tonumber([value = []]) {
    use(value, 'numeric')
    return [numberFrom(value)]
  },
  assert: (args) => args,
  pcall: ([callee = [], ...args], call) => [[], ...call(callee, args)],
  select([first, ...args]) {
    const position = first?.[0]
    if (position === '#') return [[args.length]]
    return typeof position === 'number' ? args.slice(position - 1) : [union(...args)]
  },
  unpack: ([list = []]) => [itemsOf(list)],

  'table.insert'([list = [], ...rest]) {
    const [[only, other], item = []] = [list, rest.at(-1)]
    // A list of names that is built one by one can still be followed name by name.
    if (
      only instanceof Table &&
      !other &&
      only.length !== undefined &&
      item.length === 1 &&
      item.every(isConstant)
    )
      only.entries.set(++only.length, item)
    else write(list, [NUMBER], item)
    return []
  },
  'table.remove'([list = []]) {
    use(list, 'list')
    return [itemsOf(list)]
  },
  'table.sort'([list = [], before = []], call) {
    use(list, 'list')
    call(before, [itemsOf(list), itemsOf(list)])
    return []
  },
  'table.concat'([list = []]) {
    use(list, 'list')
    itemsOf(list)
    return []
  },
  'table.getn'([list]) {
    use(list, 'list')
    return [[NUMBER]]
  },

  'string.find': matching,
  'string.match': matching,
  'string.gmatch'(args) {
    const [subject, pattern] = args.map((value) => (value.length === 1 ? value[0] : undefined))
    if (typeof subject !== 'string' || typeof pattern !== 'string') return matching(args)
    return [[{ yields: matchesIn(subject, pattern) }]]
  },
  'string.lower': changingCase((text) => text.toLowerCase()),
  'string.upper': changingCase((text) => text.toUpperCase()),
  'string.format'([first, ...args]) {
    const format = first?.[0]
    const verbs = (typeof format === 'string' && format.match(/%[^a-z%]*[a-z]/g)) || []
    for (const [index, verb] of verbs.entries()) if (/[dif]$/.test(verb)) use(args[index], 'numeric')
    const [only] = args.length === 1 && verbs.join() === '%s' ? args : []
    return [(only ?? []).filter(isConstant).map((text) => String(format).replace('%s', () => String(text)))]
  },
  'os.date'([, time]) {
    use(time, 'number')
    return []
  },
  'os.time': () => [[NUMBER]],

  'kube.accuratePodRequirements': podTemplate,
  'kube.getPodDependencies': podTemplate,
  'kube.resourceAdd'(args) {
    quantities(args)
    return []
  },
  'kube.getResourceQuantity'(args) {
    quantities(args)
    return [[NUMBER]]
  },
}

export function callLibrary(name: string, args: Value[], call: Call): Value[] {
  if (Object.hasOwn(functions, name)) return functions[name]?.(args, call) ?? []
  const [first = [], ...others] = args
  if (name.startsWith('math.')) {
    use(union(...args), 'number')
    compare(
      first,
      union(...others).filter((atom) => typeof atom === 'number'),
    )
    return [numberFrom(...args)]
  }
  if (!name.startsWith('string.')) return []
  use(first, 'string')
  return [textFrom(first)]
}
