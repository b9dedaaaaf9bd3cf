import fc from 'fast-check'
import { expect, test } from 'vitest'
import { toKubectlYaml } from '../kubectl-yaml.ts'
import { awkwardDocument } from '../testing/arbitraries.ts'
import { toYaml } from '../to-yaml.ts'
import { Decoder } from './decode.ts'
import { readQuickly } from './quick-reader.ts'
import { parseTree } from './syntax-tree.ts'

/** Returns whether the quick reader took the text. */
function expectAgreement(text) {
  const quick = readQuickly(text, false)
  if ('stoppedAt' in quick) return false
  const reading = { exactIntegers: false, warnings: [], aliasedBytes: 0 }
  const { root, error } = parseTree(text, { start: 0, end: text.length }, {})
  expect(error?.message, text).toBeUndefined()
  expect(new Decoder(reading).decode(root), text).toEqual(quick.value)
  expect(reading.warnings).toEqual([])
  return true
}

test('what kubectl prints is read without a syntax tree', () => {
  const item = {
    kind: 'A',
    text: 'one\ntwo\n',
    long: 'word '.repeat(40).trim(),
    quoted: 'a: b '.repeat(40),
    none: {},
  }
  const list = { items: [item, [item]], kind: 'List' }
  expect(readQuickly(toKubectlYaml(list), false).value).toEqual(list)
  expect(readQuickly(JSON.stringify(list, null, 4), false).value).toEqual(list)
})

test('it agrees with the yaml package on written documents', () => {
  const write = fc.constantFrom(toYaml, toKubectlYaml, (value) => `${JSON.stringify(value, null, 1)}\n`)
  const taken = fc
    .sample(fc.tuple(write, awkwardDocument), { seed: 1, numRuns: 1000 })
    .filter(([to, value]) => expectAgreement(to(value)))
  expect(taken.length).toBeGreaterThan(500)
})

test('it agrees with the yaml package on lines thrown together', () => {
  const line = fc.tuple(
    fc.constantFrom('', '', ' ', '  ', '  ', '    '),
    fc.constantFrom('', '', '', '- ', '- ', '-', '- - '),
    fc.constantFrom('', 'a: ', 'b: ', 'c:', '"d": ', 'e f : '),
    fc.constantFrom(
      '',
      '',
      'x',
      '1',
      'x y',
      '|',
      '>-',
      '|+',
      '[p, q]',
      '{p: q}',
      '[',
      ']',
      '"x"',
      "'x",
      "y'",
      'a:b',
      '-x',
    ),
    fc.constantFrom('', '', '', ' ', ' # note', '#'),
  )
  const texts = fc.sample(fc.array(line, { maxLength: 4 }), { seed: 1, numRuns: 20_000 })
  const taken = texts.filter((lines) => expectAgreement(lines.map((parts) => `${parts.join('')}\n`).join('')))
  expect(taken.length).toBeGreaterThan(2000)
})
