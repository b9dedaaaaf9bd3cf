import fc from 'fast-check'
import { expect, test } from 'vitest'
import { addOn, asYaml, placement } from '../../placement/testing/resources.ts'
import { applyEdits } from '../../text/edits.ts'
import { differences, manner, readBack, spellings } from '../crd/testing/spellings.ts'
import { review } from './review.ts'
import { withWeight } from './set-weight.ts'

const weightsIn = (resources) =>
  Object.fromEntries(review({ resources }).outcome.columns.map(({ name, weight }) => [name, weight]))

const specs = fc.constantFrom(
  {},
  { numberOfClusters: 1 },
  { prioritizerPolicy: {} },
  { prioritizerPolicy: { configurations: [] } },
  { prioritizerPolicy: { configurations: [{ scoreCoordinate: addOn().scoreCoordinate }] } },
  {
    prioritizerPolicy: { configurations: [addOn(3), { weight: 2, scoreCoordinate: { builtIn: 'Steady' } }] },
  },
)

test('a weight is set, and nothing else changes', () => {
  const holds = (spec, write, column, weight) => {
    const resources = write(placement(spec))
    const before = weightsIn(resources)
    const prioritizer = Object.keys(before)[column] ?? 'Steady'

    const changed = withWeight({ resources, prioritizer, weight })

    expect(weightsIn(changed)).toEqual({ ...before, [prioritizer]: weight })
    expect(manner(changed)).toEqual(manner(resources))
    expect(differences(readBack(resources), readBack(changed)).map(([path]) => path)).toEqual([
      expect.stringMatching(/^spec\.prioritizerPolicy(\.configurations(\.\d(\.weight)?)?)?$/),
    ])
  }
  fc.assert(fc.property(specs, spellings, fc.nat(2), fc.constantFrom(-10, 0, 7), holds), {
    seed: 13,
    numRuns: 80,
  })
})

const slips = [
  [placement({ numberOfCluster: 1 }), placement({ numberOfClusters: 1 })],
  ['exists', 'Exists'].map((operator) => placement({ tolerations: [{ key: 'a', operator }] })),
  [{ ...placement(), apiVersion: 'cluster.open-cluster-management.io/v1' }, placement()],
  [(({ apiVersion: _, ...rest }) => rest)(placement()), placement()],
]

test('a fix mends its slip, and nothing else changes', () => {
  const holds = ([wrong, right], write) => {
    const resources = write(wrong)

    const fixed = applyEdits(resources, review({ resources }).findings.find(({ fix }) => fix).fix.edits)

    expect(readBack(fixed)).toEqual(right)
    expect(manner(fixed)).toEqual(manner(resources))
  }
  fc.assert(fc.property(fc.constantFrom(...slips), spellings, holds), { seed: 13, numRuns: 60 })
})

test('an expression that starts with ! unquoted is an error, and its fix keeps every term', () => {
  const cel = '!has(managedCluster.spec.taints) || false'
  const predicates = [{ requiredClusterSelector: { celSelector: { celExpressions: [cel] } } }]
  const quoted = asYaml(placement({ predicates }))
  const resources = quoted.replace(`"${cel}"`, cel)

  const { outcome, findings } = review({ resources })

  expect([outcome, applyEdits(resources, findings[0].fix.edits)]).toEqual([undefined, quoted])
})
