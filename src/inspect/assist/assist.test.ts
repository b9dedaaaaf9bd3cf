import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { objectOf, widgetCrd } from '../../crd/testing/widget.ts'
import { documented } from '../../karmada/guides/documented.ts'
import { noSamples } from '../../karmada/model.ts'
import { operations } from '../../karmada/operations.ts'
import { libraryNames } from '../../lua/names.ts'
import { complete } from './complete.ts'
import { hover, signatureHelp } from './help.ts'
import { guides } from './library-guide.ts'

const target = { apiVersion: 'example.io/v1', kind: 'Widget' }
const observed = `
apiVersion: example.io/v1
kind: Widget
metadata: {name: w, labels: {app.kubernetes.io/name: web, tier: 'say "hi"'}}
spec: {replicas: 3}
status:
  conditions:
    - {type: Ready, status: "True"}
    - {type: Stalled, reason: Slow}
`
const crd = widgetCrd({
  spec: objectOf({ paused: { type: 'boolean', description: 'Stops rollouts.' } }),
  status: objectOf({ phase: { type: 'string' } }),
})

/** The cursor is at the `|`. */
function ask(text, { operation = 'InterpretHealth', ...rest } = {}) {
  const samples = { ...noSamples, observed, status: '- {clusterName: member1, status: {ready: 2}}' }
  return {
    operation,
    script: text.replace('|', ''),
    offset: text.indexOf('|'),
    samples,
    crd: '',
    target,
    ...rest,
  }
}
const inBody = (body, options = {}) => {
  const { luaFunction } = operations[options.operation ?? 'InterpretHealth']
  return ask(`function ${luaFunction}(obj, items)\n${body}\nend`, options)
}
const labels = (question) => complete(question).map(({ label }) => label)
const fields = (question) =>
  complete(question).flatMap(({ label, kind }) => (kind === 'field' ? [label] : []))

describe('completion', () => {
  test("offers the sample's fields with their values", () => {
    expect(complete(inBody('return obj.spec.|'))).toMatchObject([
      { label: 'replicas', summary: '3', insert: 'replicas' },
    ])
  })

  test.each([
    ['a half-typed name', 'if obj.status.con|'],
    ['a local', 'local s = obj.status\nreturn s.|'],
    ['a default', 'local s = obj.status or {}\nreturn s.|'],
    ['a guard', 'local n, s = 1, obj and obj.status\nreturn s.|'],
    ['parentheses', 'return (obj.status or {}).|'],
    ['brackets', 'return obj["status"].|'],
    ['a global', 's = obj.status\nreturn s.|'],
    ['a local that is assigned later', 'local s\ns = obj.status\nreturn s.|'],
    ['a local that shadows its source', 'local obj = obj.status\nreturn obj.|'],
    ['a shadow that has ended', 'do local obj = 1 end\nreturn obj.status.|'],
    ['an unclosed call', 'for _, c in ipairs(obj.status.|'],
    ["a helper's parameter", 'local function f(n, s) return s.| end\nreturn f(1, obj.status)'],
  ])('follows %s', (_, body) => {
    expect(labels(inBody(body))).toEqual(['conditions'])
  })

  test('a loop variable has the fields of all items', () => {
    const question = inBody('for _, c in ipairs(obj.status.conditions or {}) do\nif c.|\nend')
    expect(labels(question)).toEqual(['type', 'status', 'reason'])
  })

  test('a key that is no name replaces the dot with brackets', () => {
    const question = inBody('return obj.metadata.labels.|')
    expect(complete(question)[0]).toMatchObject({
      insert: '["app.kubernetes.io/name"]',
      start: question.offset - 1,
    })
    expect(labels(inBody('return obj.metadata.labels["|"]'))).toEqual(['app.kubernetes.io/name', 'tier'])
  })

  test("status items have Karmada's fields, and their status those of the sample and the CRD", () => {
    const inLoop = (text) =>
      inBody(`for i = 1, #items do\nlocal x = items[i]${text}\nend`, { operation: 'AggregateStatus', crd })
    expect(labels(inLoop('.|')).sort()).toEqual([
      'applied',
      'appliedMessage',
      'clusterName',
      'health',
      'status',
    ])
    expect(labels(inLoop('.status.|'))).toEqual(['ready', 'phase'])
  })

  test('the CRD adds fields with their descriptions', () => {
    expect(complete(inBody('return obj.spec.|', { crd }))[1]).toMatchObject({
      label: 'paused',
      summary: 'boolean',
      text: 'Stops rollouts.',
    })
  })

  test.each([
    [
      'InterpretReplica',
      'return 1, { namespace = "a", | }',
      ['nodeClaim', 'resourceRequest', 'priorityClassName'],
    ],
    [
      'InterpretReplica',
      'local r = { nodeClaim = { | } }\nreturn 1, r',
      ['hardNodeAffinity', 'nodeSelector', 'tolerations'],
    ],
    [
      'InterpretComponent',
      'local list = {}\ntable.insert(list, { | })\nreturn list',
      ['name', 'replicas', 'replicaRequirements'],
    ],
    [
      'InterpretComponent',
      'local list, c = {}, {}\nc.|\nlist[#list + 1] = c\nreturn list',
      ['name', 'replicas', 'replicaRequirements'],
    ],
    ['InterpretDependency', 'return { { | } }', ['apiVersion', 'kind', 'namespace', 'name', 'labelSelector']],
    ['InterpretStatus', 'return { | }', ['conditions']],
    ['AggregateStatus', 'obj.status = { | }', ['conditions']],
  ])('offers the keys of the result of %s in %j', (operation, body, expected) => {
    expect(fields(inBody(body, { operation }))).toEqual(expected)
  })

  test('libraries offer only what works in Karmada', () => {
    expect(labels(ask('local k = require("kube")\nk.|'))).toContain('getPodDependencies')
    expect(labels(inBody('return obj.kind:|'))).toContain('lower')
    expect(labels(ask('string.|'))).not.toContain('gsub')
    expect(labels(ask('os.|'))).toEqual(['date', 'time'])
    expect(labels(inBody('local count = 1\nreturn c|'))).toEqual(
      expect.arrayContaining(['count', 'obj', 'ipairs']),
    )
    expect(labels(ask('set|'))).not.toContain('setmetatable')
  })

  test.each(['-- obj.|', 'x = "obj.|"', 'local na|', 'x = 1.|'])('offers nothing in %j', (body) => {
    expect(labels(inBody(body))).toEqual([])
  })
})

describe('help', () => {
  test("hovering shows a field's value, and the rule documentation", () => {
    const { guide } = documented.InterpretHealth
    expect(hover(inBody('return obj.spec.repl|icas'))).toMatchObject({ summary: '3' })
    expect(hover(ask('function InterpretHealth(o|) end')).prose).toBe(guide.parameters.obj)
    expect(hover(ask('function Interpret|Health(o) end')).prose).toContain(guide.summary)
    expect(hover(inBody('return obj.kind:gs|ub()')).prose).toContain('raises an error')
    expect(hover(inBody('return obj.spec.no|ne'))).toBeUndefined()
  })

  test.each([
    ['kube.getPodDependencies(obj.spec.template, |', 'namespace'],
    ['obj.kind:sub(f(1, 2), |)', 'last'],
    ['math.max(1, 2, 3|)', '...'],
  ])('signature help in %j is on %s', (body, name) => {
    const { signature, parameters, active } = signatureHelp(inBody(body))
    expect(signature.slice(parameters[active].start, parameters[active].end)).toBe(name)
  })

  test('every documented library function exists', () => {
    for (const name of guides.keys()) {
      const [member, library = '_G'] = name.split('.').reverse()
      if (library !== 'kube') expect(libraryNames[library].working).toContain(member)
    }
  })
})

test('any cursor in any text gets an answer whose edits end at the cursor', () => {
  const piece = fc.constantFrom(
    ...'obj x . : ( ) [ ] { } , = " local function InterpretHealth for in ipairs do end return or and table.insert __proto__ \n'.split(
      ' ',
    ),
    ' ',
  )
  fc.assert(
    fc.property(fc.array(piece, { maxLength: 30, size: 'max' }), fc.nat(), (pieces, place) => {
      const script = pieces.join(place % 2 ? ' ' : '')
      const question = { ...ask('|'), script, offset: place % (script.length + 1) }
      for (const { start } of complete(question)) expect(start).toBeLessThanOrEqual(question.offset)
      hover(question)
      signatureHelp(question)
    }),
    { seed: 1, numRuns: 500 },
  )
})

describe('a name that is given another value', () => {
  const script = (use) => `local n = obj.spec.replicas\nlocal s = obj.spec\nn, s = n + 1, s or {}\n${use}`

  test.each(['return |n', 'local m = n return |m', 'return s.|replicas'])(
    "does not show the input's value: %s",
    (use) => expect(hover(inBody(script(use)))).toBeUndefined(),
  )

  test('keeps its fields for completion, and the value where it is declared', () => {
    expect(fields(inBody(script('return s.|')))).toEqual(['replicas'])
    expect(hover(inBody('local |n = obj.spec.replicas\nn = 0'))?.summary).toBe('3')
  })
})

test.each([
  ['return obj.spec.rep|licas > 0', 'replicas', 'return obj.spec.replicas > 0'],
  ['return obj.metadata.labels["ti|er"]', 'tier', 'return obj.metadata.labels["tier"]'],
  ['return obj.metadata.labels["app.|x"]', 'tier', 'return obj.metadata.labels["tier"]'],
  ['return obj.sta|obj.status.ready', 'status', 'return obj.statusobj.status.ready'],
  ['return obj.|status.ready', 'status', 'return obj.statusstatus.ready'],
  ['return ob|obj.spec', 'obj', 'return objobj.spec'],
])(
  'a completion replaces what follows the cursor only if that is the rest of it: %s',
  (body, label, expected) => {
    const question = inBody(body)
    const { start, end, insert } = complete(question).find((each) => each.label === label)
    expect((question.script.slice(0, start) + insert + question.script.slice(end)).split('\n')[1]).toBe(
      expected,
    )
  },
)
