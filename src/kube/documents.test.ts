import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { describeDiagnostic } from '../text/diagnostic.ts'
import { applyEdits } from '../text/edits.ts'
import { readDocuments } from './documents.ts'
import { documentsIn } from './input.ts'

function values(text, options) {
  const { documents, diagnostics } = readDocuments(text, options)
  expect(diagnostics.filter(({ severity }) => severity === 'error')).toEqual([])
  return documents.map(({ value }) => value)
}

function refusal(text) {
  const { documents, diagnostics } = readDocuments(text)
  expect(documents).toEqual([])
  expect(diagnostics).toMatchObject([{ severity: 'error' }])
  return diagnostics[0]
}

/** An anchor sends a document to the full parser, so each case is tried on both readers. */
const bothWays = (text) => [values(text)[0], values(`&root\n${text}`)[0]]

describe('scalars', () => {
  test.each([
    [
      '[yes, No, ON, off, y, N, True, "yes", yEs]',
      [true, false, true, false, true, false, true, 'yes', 'yEs'],
    ],
    ['[0755, 0o17, 0x1F, 0b101, 089, -010, +7, 0X1f]', [493, 15, 31, 5, 89, -8, 7, 31]],
    ['[1_000, 1_0.5, _1, 1e3, .5, 5., -.5e1, 1e999]', [1000, 10.5, '_1', 1000, 0.5, 5, -5, '1e999']],
    ['[12:30, 2025-03-01, 1.2.3, 1234e56a, 0x, +]', ['12:30', '2025-03-01', '1.2.3', '1234e56a', '0x', '+']],
    ['[~, null, NULL, "null", nil]', [null, null, null, 'null', 'nil']],
    ['[123456789012345678901234, 0x1FFFFFFFFFFFFFFFF]', [1.2345678901234569e23, '0x1FFFFFFFFFFFFFFFF']],
    ['[!!str 12, !!int "7", !!binary aGk=, !Ref 5, !!float 1]', ['12', 7, 'hi', '5', 1]],
    [
      '{on: a, n: b, 0x10: c, 1.50: d, 1e7: e, 80: f}',
      { true: 'a', false: 'b', 16: 'c', 1.5: 'd', '1e+07': 'e', 80: 'f' },
    ],
  ])('%s', (text, expected) => {
    expect(bothWays(text)).toEqual([expected, expected])
  })

  test('64-bit integers stay exact on request', () => {
    const text = '[9007199254740993, 9223372036854775808, 5]'
    expect(values(text, { exactIntegers: true })).toEqual([[9007199254740993n, 2 ** 63, 5]])
    expect(values(text)).toEqual([[2 ** 53, 2 ** 63, 5]])
  })
})

describe('forms that Kubernetes reads', () => {
  test.each([
    [
      'quoted text at the indentation of its key',
      'a:\n  b: "one\n  two"\n  c: \'x\ny\'\nd: 1',
      { a: { b: 'one two', c: 'x y' }, d: 1 },
    ],
    [
      'brackets at the indentation of their key',
      'a:\n  b: [\n  1,\n"x"\n]\n  c: p\n    q\n  d: 2',
      { a: { b: [1, 'x'], c: 'p q', d: 2 } },
    ],
    [
      'a block under a quoted key',
      'a:\n  "b": |\n    x\n  "c": |\n  "d": 1',
      { a: { b: 'x\n', c: '', d: 1 } },
    ],
    ['a block of text at the very end', 'a: |\n  x', { a: 'x\n' }],
    ['CRLF in a block of text', 'a: |\r\n  one\r\n  two\r\n', { a: 'one\ntwo\n' }],
    [
      'JSON with tabs and a trailing comma',
      '{\n\t"a": [1,],\n\t"b":"\\ud83d\\ude00\\/",\n}',
      { a: [1], b: '😀/' },
    ],
    ['an escaped apostrophe', String.raw`a: "it\'s \\'"`, { a: String.raw`it's \'` }],
    ['a tab after a colon', 'a:\tb\t# c\n', { a: 'b' }],
    ['a comment against a quote', 'a: "b"# c\n', { a: 'b' }],
  ])('%s', (_name, text, expected) => {
    expect(bothWays(text)).toEqual([expected, expected])
  })

  test.each([
    ['byte order marks', '\uFEFFa: 1\n---\n\uFEFFa: 2\n'],
    ['empty documents', '---\n---\n# none\n--- # first\na: 1\n...\n---\na: 2\n---'],
    ['a directive and content after the separator', '%YAML 1.1\n--- {a: 1}\n---\na: 2\n'],
    ['a JSON stream', '{"a": 1}{"a":\n2}\n'],
    ['JSON, then YAML', '{"a": 1}\n---\na: 2\n'],
    ['carriage returns alone', 'a: 1\r---\ra: 2\r'],
  ])('%s', (_name, text) => {
    expect(values(text)).toEqual([{ a: 1 }, { a: 2 }])
  })

  test('a merge overrides earlier keys, and the first of several maps wins', () => {
    const [{ c, d }] = values('a: &a {x: 1}\nb: &b {x: 2, z: 2}\nc: {x: 3, <<: [*a, *b]}\nd: {<<: *a, x: 4}')
    expect([c, d]).toEqual([{ x: 1, z: 2 }, { x: 4 }])
  })

  test('the last duplicate key wins, with a warning at that key', () => {
    const { documents, diagnostics } = readDocuments('spec:\n  a: {x: 1}\n  a: {z: 2}\n')
    expect(documents[0].value).toEqual({ spec: { a: { z: 2 } } })
    expect(diagnostics).toMatchObject([
      { id: 'duplicate-key', severity: 'warning', range: { start: { line: 3, column: 3 } } },
    ])
  })

  test('curly quotes around a value are kept, with a warning and a fix', () => {
    const text = 'name: “web”\n'
    const { documents, diagnostics } = readDocuments(text)
    expect(documents[0].value).toEqual({ name: '“web”' })
    expect(applyEdits(text, diagnostics[0].fix.edits)).toBe('name: "web"\n')
  })

  test('__proto__ is an ordinary key', () => {
    for (const value of bothWays('__proto__: {polluted: 1}\nconstructor: 2')) {
      expect(JSON.stringify(value)).toBe('{"__proto__":{"polluted":1},"constructor":2}')
      expect(value.polluted).toBeUndefined()
    }
  })
})

describe('Lists', () => {
  const unwrap = (text) => documentsIn(text).map(({ value }) => value)

  test('items become documents, also from a List in a List', () => {
    const text = 'kind: List\nitems:\n- kind: A\n- kind: List\n  items: [{kind: B}]\n---\nkind: C'
    expect(unwrap(text)).toEqual([{ kind: 'A' }, { kind: 'B' }, { kind: 'C' }])
  })

  test('items of a typed list get their type', () => {
    expect(unwrap('{"apiVersion": "v1", "kind": "PodList", "items": [{"metadata": {}}]}')).toEqual([
      { apiVersion: 'v1', kind: 'Pod', metadata: {} },
    ])
  })

  test('in a large List, an unusual item is read and a broken one is placed', () => {
    const large = (item) => `kind: List\nitems:\n${'- kind: A\n'.repeat(12_000)}${item}- kind: C\n`
    expect(unwrap(large('- kind: !!str B\n  a:\t1\n')).slice(-2)).toEqual([
      { kind: 'B', a: 1 },
      { kind: 'C' },
    ])
    expect(unwrap(large('- &b {kind: B}\n- *b\n')).at(-2)).toEqual({ kind: 'B' })
    expect(refusal(large('- kind: B\n  a: b: c\n')).range.start).toEqual({ line: 12_004, column: 6 })
  })

  test('a named resource whose kind ends in List stays whole', () => {
    expect(unwrap('kind: AllowList\nmetadata: {name: a}\nitems: [{ip: x}]')).toMatchObject([
      { kind: 'AllowList' },
    ])
  })
})

describe('a broken file gets its place and its cause', () => {
  test.each([
    ['a:\n\tb: 1\n', /^line 2, column 1: .*tab/],
    ['a: 1\nb: "open\nc: 2\n', /^line 2, column 4: .*never closed/],
    ['a: 1\nb: "open\nc: 2\nd: "x"\n', /^line 2, column 4: .*never closed/],
    ['a: 1\nnote: error: disk full\n', /^line 2, column 7: .*quotes/],
    ['a:\n    b: 1\n  c: 2\n', /^line 3, column \d: The indentation/],
    ['a:\n  s: |\n    x\n  end\n', /^line 4, column 3: .*neither "key: value"/],
    ['a: [1, 2\nb: 3\n', /^line \d, column \d: .*comma/],
    ['{"a": 1\n "b": 2}', /^line \d, column \d: .*comma/],
    ['a: "x" y\n', /^line 1, column 8: Text follows/],
    ['a: "C:\\dir"\n', /^line 1, column 7: This backslash/],
    ['a: @b\n', /^line 1, column 4: .*starts with @/],
    ['a: *.example.com\n', /^line 1, column 4: No anchor/],
    ['a: &a 1\n---\nb: *a\n', /^line 3, column 4: No anchor/],
    ['a: &a [*a]\n', /contains itself/],
    ['a: .inf\n', /^line 1, column 4: .*JSON has no such number/],
    ['~: 1\n', /cannot be empty or null/],
    ['a: !!int x\n', /not a valid !!int/],
    ['<<: 1\n', /needs a map/],
    ['a: 1\n<<<<<<< HEAD\nb: 2\n=======\n', /^line 2, column 1: .*merge conflict/],
    ['{\n  // note\n  "a": 1\n}', /^line 2, column 3: .*comment/],
    ['a:\n\u00a0\u00a0b: 1\n', /^line 2, column 1: .*non-breaking space \(U\+00A0\)/],
    ['\ufffd\ufffda\0:\0 \x001\0', /UTF-16/],
    ['a: \x1b[32mb\n', /^line 1, column 4: .*colour codes/],
    ['a: 1\n---\nb: 2\n---\nc: [\n', /^line [56]/],
  ])('%j', (text, expected) => {
    expect(describeDiagnostic(refusal(text))).toMatch(expected)
  })

  test.each([
    'metadata:\n  name: {{ .Release.Name }}\n',
    '{{- if .Values.on }}\na: 1\n{{- end }}\n',
    'labels:\n  {{- include "labels" . | nindent 2 }}\nb: 1\n',
    '{{- /*\nA licence.\n*/ -}}\na: 1\n',
    'image: {{ image }}:{{ tag }}\n',
  ])('a template is named as one: %j', (text) => {
    expect(refusal(text).id).toBe('helm-template')
  })

  test('braces in a script do not make an unrelated mistake a template', () => {
    expect(refusal('s: |\n  t = {{name = 1}}\nb: c: d\n').id).toBe('yaml-syntax')
  })

  test.each([
    ['a Markdown fence', '```yaml\na:\n  b: c\n```\n'],
    ['a shell prompt', 'me@host:~$ kubectl get x -o yaml\na:\n  b: c\n'],
    ['a here-document', 'cat <<EOF | kubectl apply -f -\na:\n  b: c\nEOF\n'],
    ['non-breaking spaces', 'a:\r\n\u00a0 b:\u00a0c\r\n'],
    ['curly quotes in JSON', '{“a”: {“b”: “c”}}'],
  ])('%s can be fixed', (_name, text) => {
    const [{ fix }] = readDocuments(text).diagnostics
    expect(values(applyEdits(text, fix.edits))).toEqual([{ a: { b: 'c' } }])
  })
})

describe('limits', () => {
  const nested = (levels) => '['.repeat(levels) + ']'.repeat(levels)
  const bomb = (levels) =>
    Array.from({ length: levels }, (_, i) => `a${i}: &a${i} [${Array(9).fill(i ? `*a${i - 1}` : 'x')}]`).join(
      '\n',
    )

  test('200 levels are read', () => {
    expect(JSON.stringify(values(nested(200))[0])).toBe(nested(200))
    expect(JSON.stringify(values(`&a ${nested(200)}`)[0])).toBe(nested(200))
  })

  test.each([
    ['201 levels', () => nested(201)],
    ['50,000 brackets', () => '['.repeat(50_000)],
    ['50,000 dashes', () => '- '.repeat(50_000)],
    ['50,000 JSON objects', () => '{"a":'.repeat(50_000)],
    ['depth built from aliases', () => `a: &a ${nested(150)}\nb: ${'['.repeat(60)}*a${']'.repeat(60)}`],
    ['an alias bomb', () => bomb(30)],
    ['a long text aliased many times', () => `a: &a ${'x'.repeat(1e6)}\nb: [${Array(20).fill('*a')}]`],
    ['100,001 documents', () => '1\n---\n'.repeat(100_001)],
    ['250,001 keys', () => Array.from({ length: 250_001 }, (_, n) => `k${n}: 1`).join('\n')],
    ['30 MB', () => 'a'.repeat(30e6)],
    ['more than 10 MiB once encoded', () => 'é'.repeat(6e6)],
  ])('%s is refused', (_name, make) => {
    expect(refusal(make()).id).toBe('input-limit')
  })
})

test('arbitrary text gives documents or an error, never both and never an exception', () => {
  const pieces = [
    ...'\n\n\n:-?[]{},#&*!|>\'"%\\\t a1',
    ': ',
    '- ',
    '  ',
    '---',
    '<<',
    '&a ',
    '*a',
    '\u00a0',
    '\r',
  ]
  const text = fc.oneof(
    fc.string({ unit: fc.constantFrom(...pieces), maxLength: 30 }),
    fc.string({ unit: 'binary' }),
  )
  fc.assert(
    fc.property(text, (source) => {
      const { documents, diagnostics } = readDocuments(source)
      if (diagnostics.some(({ severity }) => severity === 'error')) expect(documents).toEqual([])
      for (const each of documents) expect(each.rangeOf(['a', 0]).start.line).toBeGreaterThan(0)
    }),
    { seed: 1, numRuns: 3000 },
  )
})
