import { expect, test } from 'vitest'
import { dns1123LabelErrors, dns1123SubdomainErrors, labelValueErrors, qualifiedNameErrors } from './names.ts'

test('a dotted name is a subdomain but not a label', () => {
  expect(dns1123SubdomainErrors('a.b')).toEqual([])
  expect(dns1123LabelErrors('a.b')).toEqual(['must not contain dots'])
})

test('the message has the examples and the pattern, spaced as Kubernetes spaces them', () => {
  expect(dns1123LabelErrors('A')[0]).toContain(
    "(e.g. 'my-name',  or '123-abc', regex used for validation is '[a-z0-9]([-a-z0-9]*[a-z0-9])?')",
  )
})

test('a label key is judged in parts', () => {
  expect(qualifiedNameErrors('example.com/Name')).toEqual([])
  expect(qualifiedNameErrors('/a')).toEqual(['prefix part must be non-empty'])
  expect(qualifiedNameErrors('a/b/c')[0]).toMatch(/^a valid label key must/)
})

test('the unit of length depends on the release', () => {
  const long = 'a'.repeat(64)
  expect(labelValueErrors(long)).toEqual(['must be no more than 63 bytes'])
  expect(labelValueErrors(long, 'before-1.35')).toEqual(['must be no more than 63 characters'])
})
