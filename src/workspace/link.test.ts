import { deflateSync } from 'node:zlib'
import fc from 'fast-check'
import { expect, test } from 'vitest'
import { packLink, unpackLink } from './link.ts'
import { blankWorkspaces } from './workspace.ts'

const withText = (resources: string) => ({ view: 'placement' as const, resources })
const fragmentOf = async (text: string) => ((await packLink(withText(text))) as { fragment: string }).fragment
const seeded = { seed: 4, numRuns: 60 }

test('any text survives a link, which needs no escaping', () =>
  fc.assert(
    fc.asyncProperty(fc.string({ unit: 'binary' }), async (text) => {
      const fragment = await fragmentOf(text)
      expect(fragment).toMatch(/^#v1=[\w-]+\.end$/)
      expect(await unpackLink(fragment)).toEqual({ workspace: withText(text) })
    }),
    seeded,
  ))

test('a link cut anywhere is called cut off', async () => {
  const fragment = await fragmentOf('kind: Placement')
  for (let length = 3; length < fragment.length; length++) {
    expect(await unpackLink(fragment.slice(0, length))).toMatchObject({ fault: 'cut-off' })
  }
})

test('a changed character is called corrupt', async () => {
  const fragment = await fragmentOf('kind: Placement')
  for (let at = 4; at < fragment.length - 6; at++) {
    const changed = fragment.slice(0, at) + (fragment[at] === 'A' ? 'z' : 'A') + fragment.slice(at + 1)
    expect(await unpackLink(changed)).toMatchObject({ fault: 'corrupt' })
  }
})

test('punctuation that a chat tool glued to the end is ignored', async () => {
  expect(await unpackLink(`${await fragmentOf('a')}).`)).toEqual({ workspace: withText('a') })
})

test('more than 10 MiB is neither packed nor unpacked', async () => {
  const large = 'a'.repeat(10 * 2 ** 20 + 1)
  expect(await packLink(withText(large))).toHaveProperty('error')
  expect(await unpackLink(`#v1=${deflateSync(large).toString('base64url')}.end`)).toMatchObject({
    fault: 'oversized',
  })
})

test('a newer format is named as such, whatever follows', async () => {
  expect(await unpackLink('#v4=unknown')).toMatchObject({ fault: 'newer' })
})

test('a link whose = was escaped on its way still opens', async () => {
  const { fragment } = await packLink(blankWorkspaces.crd)
  expect(await unpackLink(fragment.replace('=', '%3D'))).toEqual({ workspace: blankWorkspaces.crd })
})
