import { strToU8, zipSync } from 'fflate'
import { expect, test } from 'vitest'
import { readZip } from './zip.ts'

const mebibytes = (count: number) => new Uint8Array(count * 2 ** 20)
const isYaml = (name: string) => name.endsWith('.yaml')

test('names are normalised, and folders and unwanted files are passed over', () => {
  const bytes = strToU8('a: 1')
  const zip = zipSync({ './b/c.yaml': bytes, 'a\\b.yaml': bytes, 'd.yaml/': {}, 'Thumbs.db': bytes })
  expect(readZip(zip, isYaml)).toEqual({
    entries: [
      { name: 'a/b.yaml', bytes },
      { name: 'b/c.yaml', bytes },
    ],
  })
})

test('one oversized entry is only named, but the others together may not pass the limit', () => {
  const one = zipSync({ 'a.yaml': mebibytes(11), 'b.yaml': strToU8('b') }, { level: 0 })
  expect(readZip(one, isYaml)).toEqual({
    entries: [{ name: 'a.yaml' }, { name: 'b.yaml', bytes: strToU8('b') }],
  })
  const two = zipSync({ 'a.yaml': mebibytes(6), 'b.yaml': mebibytes(6) }, { level: 0 })
  expect(readZip(two, isYaml)).toEqual({ error: expect.stringContaining('10 MiB') })
})

test('what is no zip is refused', () => {
  expect(readZip(strToU8('a: 1'), isYaml)).toHaveProperty('error')
})
