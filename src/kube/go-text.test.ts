import { expect, test } from 'vitest'
import { aggregateErrors, compareBytes, goQuote } from './go-text.ts'

test('quoting escapes what does not print', () => {
  expect(goQuote('é "a"\n\x01\u00a0😀')).toBe('"é \\"a\\"\\n\\x01\\u00a0😀"')
})

test('order is by code point', () => {
  expect(['😀', '\uffff', 'a2', 'a10', 'a', 'B'].sort(compareBytes)).toEqual([
    'B',
    'a',
    'a10',
    'a2',
    '\uffff',
    '😀',
  ])
})

test('several errors are bracketed, without repeats', () => {
  expect([aggregateErrors(['a', 'a']), aggregateErrors(['a', 'b'])]).toEqual(['a', '[a, b]'])
})
