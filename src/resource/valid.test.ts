import fc from 'fast-check'
import { expect, test } from 'vitest'
import { validate } from '../crd/testing/server.ts'
import { withIn } from '../kube/json.ts'
import { failingMembers, laggingMember, wellMember } from './members.ts'
import { loadModel } from './model.ts'
import { alternativesAt, isPossible } from './possible.ts'
import { stepsOf } from './steps.ts'
import { crdOf, mapSchemas, pathsIn, usageOf, widget } from './testing/kinds.ts'
import { valuesFor } from './values.ts'

/** A CRD, and scripts that read most of its fields, a few that it lacks, and compare them with anything. */
const kinds = fc.tuple(mapSchemas, mapSchemas, fc.infiniteStream(fc.nat(5))).map(([spec, status, dice]) => {
  const paths = [
    ...pathsIn(spec, 'spec'),
    ...pathsIn(status, 'status'),
    'spec.nothing',
    'status.conditions[].type',
  ]
  const constants = [[], [], ['Ready'], [7], ['Failed', true]]
  const reads = paths.map((path) => [path, constants[dice.next().value]]).filter(([, compared]) => compared)
  return { crd: crdOf({ spec, status }), reads: Object.fromEntries(reads) }
})

const pathsOf = (value, path) => [
  path,
  ...(typeof value === 'object' && value
    ? Object.entries(value).flatMap(([key, inner]) =>
        pathsOf(inner, [...path, Array.isArray(value) ? Number(key) : key]),
      )
    : []),
]
const bodyPaths = (object) => ['spec', 'status'].flatMap((key) => pathsOf(object[key], [key]))

test('the API server accepts every generated member, and every change of one, and drops nothing', async () => {
  let checked = 0
  const property = fc.asyncProperty(kinds, async ({ crd, reads }) => {
    const model = await loadModel({ target: widget, crd, usage: usageOf(reads) })
    const member = wellMember(model)
    const changed = bodyPaths(member).flatMap((path) =>
      alternativesAt(model.root, member, path).map((value) => withIn(member, path, value)),
    )
    const objects = [
      member,
      laggingMember(member),
      ...failingMembers(member, model.root),
      ...changed.slice(0, 60),
    ]
    const { crdErrors, errors, warnings } = await validate({
      crd,
      object: objects.map((each) => JSON.stringify(each)).join('\n---\n'),
    })

    expect({ crdErrors, errors, warnings }).toEqual({ warnings: [] })
    expect(isPossible(model.root, member)).toBe(true)
    checked += objects.length
  })
  await fc.assert(property, { seed: 28, numRuns: 60, endOnFailure: true })
  expect(checked).toBeGreaterThan(500)
})

test('a sample takes no absence and no value away', async () => {
  const property = fc.asyncProperty(kinds, async ({ crd, reads }) => {
    const facts = { target: widget, crd, usage: usageOf(reads) }
    const alone = await loadModel(facts)
    const sample = wellMember(alone)
    const sampled = await loadModel({ ...facts, live: [sample, ...failingMembers(sample, alone.root)] })

    for (const steps of bodyPaths(sample).map(stepsOf)) {
      const [before, after] = [alone.root.at(steps), sampled.root.at(steps)]
      if (before.presence === 'optional') expect(after.presence).toBe('optional')
      expect(valuesFor(after)).toEqual(expect.arrayContaining(valuesFor(before)))
    }
  })
  await fc.assert(property, { seed: 28, numRuns: 60, endOnFailure: true })
})
