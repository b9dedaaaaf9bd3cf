import { readFileSync } from 'node:fs'
import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { propagate } from '../fleet/propagate.ts'
import { render } from '../policy/render.ts'
import { counting, scripted, widget, yamlOf } from '../policy/testing/objects.ts'
import { formatOf, parseWorkspace, serializeWorkspace } from './format.ts'
import { unpackLink } from './link.ts'
import { blankWorkspaces, views } from './workspace.ts'

// These files stand for what users have stored. Never edit them: a new format adds a folder.
const frozen = (name: string) => readFileSync(new URL(`./fixtures/${name}`, import.meta.url), 'utf8')

const names = [...views.map((view) => `v1/${view}`), 'v2/karmada', 'v2/crd', 'v3/karmada']

/** The fleets of formats 1 and 2, as they are once they have been read. */
const migrated = {
  'v1/karmada': ({ members: [{ live }] }) => ({
    shares: { a: 1, b: 1 },
    componentGate: true,
    story: [
      { kind: 'editMember', cluster: 'a', yaml: live },
      { kind: 'report', cluster: 'a', yaml: live },
      { kind: 'refuse', cluster: 'c' },
      { kind: 'lag', cluster: 'd' },
    ],
  }),
  'v2/karmada': ({ fleet: { story } }) => ({ shares: { member1: 2 }, componentGate: false, story }),
}

/** Two replicas of the target, under the fleet's policies. */
async function sharesUnder({ draft, fleet }) {
  const template = { ...draft.target, metadata: { name: 'a', namespace: 'shop' }, spec: { replicas: 2 } }
  const { templates } = await render({
    resources: `${fleet.policies}---\n${yamlOf(template, scripted(template, counting))}`,
  })
  return Object.values(templates)[0].clusters
}

describe.each(names)('%s', (name) => {
  const { rulepad, savedAt, ...stored } = JSON.parse(frozen(`${name}.json`))
  const opened = parseWorkspace(frozen(`${name}.json`), 'It')

  test('a saved workspace opens whole', async () => {
    if (!migrated[name]) return expect(opened).toEqual({ workspace: stored, savedAt })
    const { members: _, componentGate: __, ...rest } = stored
    const { shares, ...fleet } = migrated[name](stored)
    expect(opened).toEqual({
      workspace: { ...rest, fleet: { ...fleet, policies: expect.any(String) } },
      savedAt,
    })
    expect(await sharesUnder(opened.workspace)).toEqual(shares)
  })

  test('it is written in the oldest format that holds it, and opens the same again', () => {
    expect(formatOf(opened.workspace)).toBe(migrated[name] ? 3 : rulepad)
    expect(parseWorkspace(serializeWorkspace(opened.workspace, savedAt), 'It')).toEqual(opened)
  })

  test('a link opens as the saved workspace does', async () => {
    expect(await unpackLink(frozen(`${name}.link`))).toEqual({ workspace: opened.workspace })
  })
})

test('any fleet of format 2 places as `propagate` does', async () => {
  const name = fc.constantFrom('east', 'no', '7', 'a.b', 'Two words', 'x: y')
  const fleets = fc.record({
    type: fc.constantFrom('Duplicated', 'Divided'),
    clusters: fc.uniqueArray(fc.record({ name, weight: fc.nat(3) }), { selector: ({ name }) => name }),
    propagateDeps: fc.boolean(),
  })
  const draft = { name: 'widget', target: { apiVersion: widget.apiVersion, kind: widget.kind }, scripts: {} }
  const property = fc.asyncProperty(fleets, async (plain) => {
    const fleet = { ...plain, componentGate: false, story: 'scale' }
    const { workspace } = parseWorkspace(
      JSON.stringify({ rulepad: 2, ...blankWorkspaces.karmada, draft, fleet }),
      'It',
    )

    const weights = Object.fromEntries(plain.clusters.map(({ name, weight }) => [name, weight]))
    const { snapshots } = await propagate({
      customizations: yamlOf(scripted(widget, counting)),
      template: yamlOf({ ...widget, spec: { replicas: 2 } }),
      placement: { type: plain.type, weights, clusters: Object.keys(weights) },
    })
    const shares = snapshots[0].binding.clusters.map(({ name, replicas }) => [name, replicas])
    expect(await sharesUnder(workspace)).toEqual(Object.fromEntries(shares))
    expect(workspace.fleet.policies).toContain(`propagateDeps: ${plain.propagateDeps}`)
  })
  await fc.assert(property, { seed: 28, numRuns: 30 })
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
