import fc from 'fast-check'

const awkward = [
  ...'\n\n  \t:#-\'"\\|>?[]{},&*!%ay01._é“”\u00a0\u0085\u2028\r',
  'no',
  '<<',
  '---',
  '0x',
  'e3',
  '😀',
]

const awkwardText = fc.oneof(
  fc.string({ unit: fc.constantFrom(...awkward), maxLength: 8 }),
  fc.string({
    unit: fc.constantFrom('word ', 'longer-word ', ' ', '\n', 'a: ', "'"),
    maxLength: 60,
    size: 'max',
  }),
  fc.string({ unit: 'binary' }),
)

const { value } = fc.letrec((tie) => ({
  value: fc.oneof(
    { maxDepth: 3 },
    awkwardText,
    fc.oneof(fc.integer(), fc.boolean(), fc.constantFrom(null, 0.25, 1e21, 1e-7)),
    fc.array(tie('value'), { maxLength: 3 }),
    fc.dictionary(awkwardText, tie('value'), { maxKeys: 3, noNullPrototype: true }),
  ),
}))

export const awkwardDocument = fc.record({ value }, { noNullPrototype: true })
