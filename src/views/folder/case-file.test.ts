import { expect, test } from 'vitest'
import { readDocuments } from '../../kube/documents.ts'
import { caseFileFrom } from './case-file.ts'

/** Deletes the document `gone: 1`. */
function without(file, added = []) {
  const documents = readDocuments(file).documents.map(({ asSaved, value }) => ({
    before: asSaved,
    after: value.gone ? undefined : asSaved,
  }))
  return caseFileFrom(file, documents, added)
}

test.each([
  ['a header', '# h\ngone: 1\n---\nb: 1\n', '# h\nb: 1\n'],
  ['a header apart from its case', '# h\n\n# own\ngone: 1\n--- # next\nb: 1\n', '# h\n\n# next\nb: 1\n'],
  ['a header above a separator', '# h\n---\ngone: 1\n---\nb: 1\n', '# h\nb: 1\n'],
  ['a header below a separator', '---\n# h\n\ngone: 1\n---\nb: 1\n', '---\n# h\n\nb: 1\n'],
  ['a byte order mark', '\uFEFF# h\r\ngone: 1\r\n---\r\nb: 1\r\n', '\uFEFF# h\r\nb: 1\r\n'],
  ['no header', '---\ngone: 1\n---\nb: 1\n', '---\nb: 1\n'],
  [
    'a disabled case above it',
    'a: 1\n---\n# off: 1\n---\ngone: 1\n---\nb: 1\n',
    'a: 1\n---\n# off: 1\n---\nb: 1\n',
  ],
  ['a disabled case at the end', 'a: 1\n---\ngone: 1\n---\n# off: 1', 'a: 1\n---\n# off: 1'],
  ['no other case', '# h\ngone: 1\n', ''],
])('deleting a case from a file with %s', (_, file, expected) => {
  expect(without(file)).toBe(expected)
})

test.each(['# h', '# h\n', '# h\ngone: 1\n'])('a new case goes directly below the header of %j', (file) => {
  expect(without(file, ['b: 1\n'])).toBe('# h\nb: 1\n')
})
