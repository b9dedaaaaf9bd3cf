// Seeded programs that look like ReflectStatus scripts, and that report every variable that they end with.
import { randomFrom } from '../kubernetes/random-schemas.mjs'
import { expression } from './expressions.mjs'

const scalars = ['number', 'number', 'text', 'flag', 'maybe', 'maybe', 'maybe']
const stems = { number: 'count', text: 'name', flag: 'ok', maybe: 'found', list: 'sizes', map: 'entry' }

/** What is in reach at one place of a program. */
class Scope {
  variables = []
  helpers = []
  depth = 0
  nesting = 0

  constructor(random, names) {
    Object.assign(this, random, { names })
  }

  with(changes) {
    return Object.assign(
      new Scope(),
      this,
      { variables: [...this.variables], helpers: [...this.helpers] },
      changes,
    )
  }

  deeper() {
    return this.with({ depth: this.depth + 1 })
  }

  variable(type) {
    return this.pick(this.variables.filter((each) => each.type === type))?.name
  }

  freshName(stem) {
    return `${stem}${++this.names.used}`
  }

  declare(type, isFixed = false) {
    const name = this.freshName(stems[type])
    this.variables.push({ name, type, isFixed })
    return name
  }

  call(of) {
    const helper = this.pick(this.helpers)
    return helper && `${helper.name}(${helper.types.map(of).join(', ')})`
  }

  /** A variable or field to assign, with the type that it takes. */
  target() {
    const found = this.pick(this.variables.filter(({ isFixed, type }) => !isFixed && type !== 'list'))
    if (found?.type === 'map') return { name: `${found.name}.size`, type: 'number' }
    return found && this.chance(0.85)
      ? found
      : { name: `obj.status.${this.pick(['ready', 'failed'])}`, type: 'number' }
  }
}

const indented = (lines) => lines.map((line) => `  ${line}`)

/** People seldom test a constant. */
function condition(scope) {
  const text = expression(scope, scope.chance(0.75) ? 'flag' : 'maybe')
  return /^(not )?(true|false|nil)\b/.test(text) && scope.chance(0.9) ? condition(scope) : text
}

const statementsIn = (scope, most) =>
  Array.from({ length: 1 + scope.upTo(most - 1) }).flatMap(() => statement(scope))

function block(scope, changes = {}, declare = () => {}) {
  const inner = scope.with({ nesting: scope.nesting + 1, ...changes })
  const names = declare(inner)
  const lines = statementsIn(inner, 3)
  if (inner.isInLoop && !changes.isInLoop && inner.chance(0.25)) lines.push('break')
  return { names, lines: indented(lines) }
}

function loopBody(scope, declare) {
  const { names, lines } = block(scope, { isInLoop: true }, declare)
  if (!scope.chance(0.05)) return { names, lines }
  const label = scope.freshName('continue')
  return { names, lines: [`  if ${condition(scope)} then goto ${label} end`, ...lines, `  ::${label}::`] }
}

function declaration(scope, count) {
  const types = Array.from({ length: count }, () => scope.pick([...scalars, 'list', 'map']))
  const values = types.map((type) => expression(scope, type))
  return [`local ${types.map((type) => scope.declare(type)).join(', ')} = ${values.join(', ')}`]
}

function assignment(scope, count) {
  const targets = Array.from({ length: count }, () => scope.target())
  const values = targets.map(({ type }) => expression(scope, type))
  return [`${targets.map(({ name }) => name).join(', ')} = ${values.join(', ')}`]
}

function report(scope) {
  const shown = scope.variables.map(({ name, type }) => {
    const value = { list: `table.concat(${name}, ",")`, map: `${name}.size` }[type] ?? name
    return `${name} = tostring(${value})`
  })
  return `return { ${[...shown, 'ready = tostring(obj.status.ready)', 'log = table.concat(log, " ")'].join(', ')} }`
}

function helper(scope) {
  const types = Array.from({ length: scope.pick([0, 1, 1, 2, 3]) }, () => scope.pick(scalars))
  const inner = scope.with({ nesting: scope.nesting + 1, isInLoop: false })
  const parameters = types.map((type) => inner.declare(type))
  const body = [...statementsIn(inner, 3), `return ${expression(inner, 'number')}`]
  const name = scope.freshName('measure')
  scope.helpers.push({ name, types })
  return [`local function ${name}(${parameters.join(', ')})`, ...indented(body), 'end']
}

/** With the weight of each. */
const simple = [
  [8, (scope) => declaration(scope, 1)],
  [1, (scope) => declaration(scope, 2)],
  [2, (scope) => [`local ${scope.declare('maybe')}`]],
  [8, (scope) => assignment(scope, 1)],
  [2, (scope) => assignment(scope, scope.pick([2, 2, 3]))],
  [1, (scope) => [`${scope.variable('maybe') ?? 'obj.status.reason'} = nil`]],
  [4, (scope) => [`log[#log + 1] = tostring(${expression(scope, scope.pick(scalars))})`]],
]

const nested = [
  [5, (scope) => [`if ${condition(scope)} then`, ...block(scope).lines, 'end']],
  [
    2,
    (scope) => [
      `if ${condition(scope)} then`,
      ...block(scope).lines,
      scope.chance(0.5) ? 'else' : `elseif ${condition(scope)} then`,
      ...block(scope).lines,
      'end',
    ],
  ],
  [
    3,
    (scope) => {
      const walked = scope.pick([
        'ipairs(obj.spec.ports)',
        'ipairs(obj.status.sizes or { 4, 0 })',
        'pairs({ 5, 6 })',
      ])
      const { names, lines } = loopBody(scope, (inner) => inner.declare('number'))
      return [
        `for _, ${names} in ${scope.chance(0.03) ? 'next, obj.spec.ports' : walked} do`,
        ...lines,
        'end',
      ]
    },
  ],
  [
    1,
    (scope) => {
      const { names, lines } = loopBody(scope, (inner) => inner.declare('number', true))
      return [`for ${names} = ${scope.pick(['1, 3', '#obj.spec.ports, 1, -1'])} do`, ...lines, 'end']
    },
  ],
  [
    1,
    (scope) => {
      const turn = scope.declare('number', true)
      const [head, tail] = scope.pick([
        [`while ${turn} < 3 do`, 'end'],
        ['repeat', `until ${turn} >= 2`],
      ])
      const { lines } = block(scope, { isInLoop: true })
      return [`local ${turn} = 0`, head, `  ${turn} = ${turn} + 1`, ...lines, tail]
    },
  ],
  [2, helper],
  [
    1,
    (scope) => {
      const { lines } = block(scope, { isInLoop: false })
      const failing = scope.chance(0.4) ? ['  return obj.status.last.code'] : []
      return [`local ${scope.declare('flag')} = pcall(function()`, ...lines, ...failing, 'end)']
    },
  ],
]

function statement(scope) {
  const kinds = scope.nesting < 3 ? [...simple, ...nested] : simple
  return scope.pick(kinds.flatMap(([weight, write]) => Array(weight).fill(write)))(scope)
}

export function program(seed) {
  const scope = new Scope(randomFrom(Math.imul(seed, 0x9e3779b1) >>> 0), { used: 0 })
  const body = [...statementsIn(scope, 8), ...statementsIn(scope, 3)]
  return [
    'local log = {}',
    'function ReflectStatus(obj)',
    ...indented([...body, report(scope)]),
    'end',
    '',
  ].join('\n')
}
