// Macros expand exactly as in cel-go, because both cost models count the nodes of the expansion.
import type { Issue } from '../problems.ts'
import { call, type Expr, literal, type Of } from './tree.ts'

export const ACCUMULATOR = '@result'

type Fold = Pick<Of<Expr, 'loop'>, 'init' | 'step'> & Partial<Pick<Of<Expr, 'loop'>, 'condition' | 'result'>>

interface Site {
  at: number
  /** The accumulator. */
  sofar: Expr
  /** The first loop variable. */
  variable: Expr
  body: Expr
  filter?: Expr
}

const list = (at: number, ...values: Expr[]): Expr => ({
  kind: 'list',
  at,
  items: values.map((value) => ({ value, optional: false })),
})

const filtered = ({ at, filter, sofar }: Site, step: Expr): Expr =>
  filter ? call(at, '_?_:_', filter, step, sofar) : step

const all = ({ at, sofar, body }: Site): Fold => ({
  init: literal(at, true),
  condition: call(at, '@not_strictly_false', sofar),
  step: call(at, '_&&_', sofar, body),
})

const exists = ({ at, sofar, body }: Site): Fold => ({
  init: literal(at, false),
  condition: call(at, '@not_strictly_false', call(at, '!_', sofar)),
  step: call(at, '_||_', sofar, body),
})

const existsOne = ({ at, sofar, body }: Site): Fold => ({
  init: literal(at, 0n),
  step: call(at, '_?_:_', body, call(at, '_+_', sofar, literal(at, 1n)), sofar),
  result: call(at, '_==_', sofar, literal(at, 1n)),
})

const toList = (site: Site): Fold => ({
  init: list(site.at),
  step: filtered(site, call(site.at, '_+_', site.sofar, list(site.at, site.body))),
})

const filter = (site: Site): Fold => toList({ ...site, filter: site.body, body: site.variable })

const insert = (site: Site, ...inserted: Expr[]): Fold => ({
  init: { kind: 'map', at: site.at, entries: [] },
  step: filtered(site, call(site.at, 'cel.@mapInsert', site.sofar, ...inserted)),
})

const toMap = (site: Site): Fold => insert(site, site.variable, site.body)
const toMapEntries = (site: Site): Fold => insert(site, site.body)

/** By name and number of arguments. */
const ONE_VARIABLE: Record<string, (site: Site) => Fold> = {
  'all/2': all,
  'exists/2': exists,
  'exists_one/2': existsOne,
  'filter/2': filter,
  'map/2': toList,
  'map/3': toList,
}

const TWO_VARIABLES: typeof ONE_VARIABLE = {
  'all/3': all,
  'exists/3': exists,
  'exists_one/3': existsOne,
  'existsOne/3': existsOne,
  'transformList/3': toList,
  'transformList/4': toList,
  'transformMap/3': toMap,
  'transformMap/4': toMap,
  'transformMapEntry/3': toMapEntries,
  'transformMapEntry/4': toMapEntries,
}

function expandLoop(
  { at, name, args }: Of<Expr, 'call'>,
  fold: (site: Site) => Fold,
  count: number,
): Expr | Issue {
  const [range, variable] = args as [Expr, Expr]
  const variables: string[] = []
  for (const arg of args.slice(1, 1 + count)) {
    const refuse = (message: string): Issue => ({ message, at: arg.at })
    if (arg.kind !== 'name') {
      return refuse(
        name === 'map' || name === 'filter'
          ? 'argument is not an identifier'
          : 'argument must be a simple name',
      )
    }
    if (variables.includes(arg.name)) return refuse(`duplicate variable name: ${arg.name}`)
    if (arg.name === '__result__') return refuse('iteration variable overwrites accumulator variable')
    variables.push(arg.name)
  }
  const [body, filter] = args.slice(1 + count).reverse() as [Expr, Expr?]
  const sofar: Expr = { kind: 'name', at, name: ACCUMULATOR }
  const parts = {
    condition: literal(at, true),
    result: sofar,
    ...fold({ at, sofar, variable, body, filter }),
  }
  return { kind: 'loop', at, range, variables, accumulator: ACCUMULATOR, ...parts }
}

/** The variable is bound by a loop over nothing, whose accumulator it is. */
function expandOptionalMap({ at, name, args }: Of<Expr, 'call'>): Expr | Issue {
  const [optional, variable, body] = args as [Expr, Expr, Expr]
  if (variable.kind !== 'name')
    return { message: `${name}() variable name must be a simple identifier`, at: variable.at }
  const method = (methodName: string): Expr => ({
    kind: 'call',
    at,
    name: methodName,
    isMethod: true,
    args: [optional],
  })
  const bound: Expr = {
    kind: 'loop',
    at,
    range: list(at),
    variables: ['#unused'],
    accumulator: variable.name,
    init: method('value'),
    condition: literal(at, false),
    step: variable,
    result: body,
  }
  const mapped = name === 'optMap' ? call(at, 'optional.of', bound) : bound
  return call(at, '_?_:_', method('hasValue'), mapped, call(at, 'optional.none'))
}

/** The expansion of a call, or the call itself if it is no macro. */
export function expandMacro(node: Of<Expr, 'call'>, hasTwoVariableLoops: boolean): Expr | Issue {
  const [first] = node.args
  if (!node.isMethod) {
    if (node.name !== 'has' || !first || node.args.length > 1) return node
    if (first.kind === 'select') return { ...first, at: node.at, testOnly: true }
    return { message: 'invalid argument to has() macro', at: first.at }
  }
  const key = `${node.name}/${node.args.length - 1}`
  if (key === 'optMap/2' || key === 'optFlatMap/2') return expandOptionalMap(node)
  if (ONE_VARIABLE[key]) return expandLoop(node, ONE_VARIABLE[key], 1)
  return hasTwoVariableLoops && TWO_VARIABLES[key] ? expandLoop(node, TWO_VARIABLES[key], 2) : node
}
