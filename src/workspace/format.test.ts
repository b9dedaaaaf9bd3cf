import { readFileSync } from 'node:fs'
import { describe, expect, test } from 'vitest'
import { formatOf, parseWorkspace, serializeWorkspace } from './format.ts'
import { unpackLink } from './link.ts'
import { blankWorkspaces, views } from './workspace.ts'

// These files stand for what users have stored. Never edit them: a new format adds a folder.
const frozen = (name: string) => readFileSync(new URL(`./fixtures/${name}`, import.meta.url), 'utf8')

describe.each([...views.map((view) => `v1/${view}`), 'v2/karmada', 'v2/crd'])('%s', (name) => {
  const { rulepad, savedAt, ...workspace } = JSON.parse(frozen(`${name}.json`))

  test('a saved workspace opens whole', () => {
    expect(parseWorkspace(frozen(`${name}.json`), 'It')).toEqual({ workspace, savedAt })
  })

  test('it is written in that format again', () => {
    expect(formatOf(workspace)).toBe(rulepad)
  })

  test('a link opens whole', async () => {
    expect(await unpackLink(frozen(`${name}.link`))).toEqual({ workspace })
  })
})

test('a newer format is told from a corrupt one', () => {
  expect(parseWorkspace('{"rulepad":4,"view":"other"}', 'It')).toMatchObject({ fault: 'newer' })
  expect(parseWorkspace('{"rulepad":1', 'It')).toMatchObject({ fault: 'corrupt' })
})

test('a value of the wrong type is named by its place', () => {
  const text = serializeWorkspace(blankWorkspaces.karmada).replace('"desired":""', '"desired":7')
  expect(parseWorkspace(text, 'It')).toEqual({
    fault: 'corrupt',
    message: expect.stringContaining('samples.desired'),
  })
})
