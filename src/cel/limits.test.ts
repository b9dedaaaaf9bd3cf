import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { estimateCost } from './cost/cost.ts'
import { compilePredicate, runPredicate } from './predicate.ts'
import { compileRule, runRule } from './rule.ts'
import { answer } from './testing/run.ts'

describe('nesting', () => {
  test.each([
    [
      'brackets',
      `${'('.repeat(20_000)}true${')'.repeat(20_000)}`,
      'expression recursion limit exceeded: 250',
    ],
    ['lists', `${'['.repeat(20_000)}${']'.repeat(20_000)}`, 'expression recursion limit exceeded: 250'],
    ['conditionals', `${'true?true:'.repeat(9000)}true`, 'expression recursion limit exceeded: 250'],
    ['sums', `${'1+'.repeat(20_000)}1 > 0`, 'max recursion depth exceeded'],
    ['mixed prefixes', `${'!-'.repeat(20_000)}self`, "Syntax error: no viable alternative at input '-!'"],
    [
      'text',
      `'${'a'.repeat(100_000)}'`,
      'expression code point size exceeds limit: size: 100002, limit 100000',
    ],
  ])('too much of it in %s is refused', (_, rule, message) => {
    expect(answer(rule).message).toContain(message)
  })

  test.each([
    ['brackets', `${'('.repeat(240)}true${')'.repeat(240)}`],
    ['loops', `${'[1].all(x, '.repeat(120)}true${')'.repeat(120)}`],
    ['alternatives', `${'false||'.repeat(10_000)}true`],
    ['constants', `${'string(bytes('.repeat(100)}'${'a'.repeat(60_000)}'${'))'.repeat(100)} != ''`],
    ['negations', `${'!'.repeat(50_000)}true`],
  ])('as much as the server allows in %s runs', (_, rule) => {
    expect(answer(rule)).toBe(true)
  })
})

describe('work', () => {
  test('a rule stops at the cost limit, and || does not overlook it', () => {
    const site = { schema: { type: 'array', items: { type: 'integer' } }, self: Array(5000).fill(1) }
    expect(answer('self.all(a, a in self) || true', site).message).toBe(
      'operation cancelled: actual cost limit exceeded',
    )
  })

  test.each([
    ['a list that doubles', `[[1]]${'.map(x, x + x)'.repeat(60)} == []`],
    ['a string that doubles behind dyn', `[dyn('a')]${'.map(x, x + x)'.repeat(60)} == []`],
    ['a string put between its own characters', `['${'a'.repeat(50_000)}'].all(s, s.replace('', s) == '')`],
    ['a tree that shares its branches', `[dyn(1)]${'.map(x, dyn([x, x]))'.repeat(60)}.all(x, x == x)`],
    [
      'a value nested beyond the stack',
      `[dyn(1)]${`.map(x, dyn(${'['.repeat(100)}x${']'.repeat(100)}))`.repeat(120)}.all(x, x == x)`,
    ],
    [
      'a new large pattern in nested loops',
      `[${[...Array(90).keys()]}].all(a, [${[...Array(90).keys()]}].all(b, !'x'.matches(string(a * 90 + b) + '[a-z]{1000}')))`,
    ],
    ['one huge pattern', `'x'.matches('${'a{1000}'.repeat(200)}')`],
    ['a type that doubles', `[1]${'.map(x, {x: x})'.repeat(60)} == []`],
    ['macros that double', `optional.of(1)${'.optMap(x, x)'.repeat(60)}.hasValue()`],
  ])('%s is given up on', (_, rule) => {
    expect(answer(rule).status).toBe('not-checked')
  })
})

describe('no text makes compiling, costing or running throw', () => {
  const schema = {
    type: 'object',
    properties: {
      s: { type: 'string' },
      l: { type: 'array', items: { 'x-kubernetes-int-or-string': true } },
    },
  }
  const site = { schema, isResource: true }
  const self = { s: 'a😀', l: [1, 'b'] }

  function expectAnAnswer(text: string) {
    const rule = compileRule(text, site)
    if (rule.status === 'compiled') {
      expect(estimateCost(rule.program).cost).toBeGreaterThanOrEqual(0n)
      expect(runRule(rule.program, site, self, self).status).toMatch(/^(value|error)$/)
    } else expect(rule.message ?? rule.reason).toMatch(/\w/)
    const predicate = compilePredicate(text.replaceAll('self', 'managedCluster'))
    if (predicate.status === 'compiled')
      expect(runPredicate(predicate.program, self, () => []).cost).toBeGreaterThanOrEqual(0)
  }

  const anyOf = (words: string) => fc.constantFrom(...words.split(' '))

  test('arbitrary characters', () => {
    fc.assert(
      fc.property(
        fc.string({
          unit: fc.oneof(fc.string({ unit: 'binary', maxLength: 1 }), anyOf('\' " \\ \n r b 0 x . `')),
        }),
        expectAnAnswer,
      ),
      { seed: 1, numRuns: 1000 },
    )
  })

  test('arbitrary tokens', () => {
    const token = anyOf(
      "self s l x has all map in null true 1 .5 2u 'a' ( ) ( ) [ ] { } . . , : ? ! - + == < && ||",
    )
    fc.assert(
      fc.property(fc.array(token, { minLength: 1, maxLength: 8 }), (tokens) =>
        expectAnAnswer(tokens.join(' ')),
      ),
      { seed: 2, numRuns: 2000 },
    )
  })

  test('arbitrary calls on values of any type', () => {
    const { value } = fc.letrec((tie) => {
      const operand = tie('value').map((text) => `dyn(${text})`)
      const args = fc.array(operand, { maxLength: 2 }).map((list) => list.join(', '))
      return {
        value: fc.oneof(
          { maxDepth: 2 },
          anyOf(
            "self self.s self.l self.?s null true -1 9223372036854775807 1u 1e308 0.0/0.0 '' '%s' '1:2' b'\\xff' [] {1:2} int duration('1h') timestamp(0) quantity('1') cidr('::/1') url('/')",
          ),
          fc.tuple(operand, anyOf('+ - * / % < == in &&'), operand).map((parts) => parts.join(' ')),
          fc.tuple(operand, anyOf('[ [?'), operand).map((parts) => `${parts.join('')}]`),
          fc
            .tuple(
              anyOf(
                'int uint double string bytes size timestamp duration type semver ip sets.contains optional.unwrap',
              ),
              args,
            )
            .map(([name, list]) => `${name}(${list})`),
          fc
            .tuple(
              operand,
              anyOf(
                'format split replace substring charAt indexOf join sum min findAll getHours add containsIP orValue value first',
              ),
              args,
            )
            .map(([target, name, list]) => `${target}.${name}(${list})`),
          fc
            .tuple(
              operand,
              anyOf('all(x, map(x, transformMap(k,x, transformMapEntry(k,x, optMap(x,'),
              operand,
            )
            .map(([range, macro, body]) => `${range}.${macro} ${body})`),
        ),
      }
    })
    fc.assert(
      fc.property(value, (text) => expectAnAnswer(`dyn(${text}) == 1`)),
      { seed: 3, numRuns: 700 },
    )
  })
})
