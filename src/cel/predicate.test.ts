import { expect, test } from 'vitest'
import { compilePredicate, runPredicate } from './predicate.ts'

const cluster = {
  metadata: { name: 'bern', labels: { 'example.com/zone': 'eu-1', gpu: '{"cards": 4, "model": null}' } },
  spec: { leaseDurationSeconds: 60, hubAcceptsClient: true },
}
const scoresOf = (name: string) => (name === 'usage' ? [{ name: 'cpu', value: 30 }] : undefined)

function answer(source: string) {
  const compilation = compilePredicate(source)
  if (compilation.status !== 'compiled') return compilation.message
  const outcome = runPredicate(compilation.program, cluster, scoresOf)
  return outcome.status === 'value' ? outcome.value : (outcome.message ?? outcome.reason)
}

test.each([
  "managedCluster.metadata.labels.`example.com/zone` == 'eu-1'",
  "managedCluster.?status.version.orValue('none') == 'none'",
  'managedCluster.?spec.hubAcceptsClient',
  'managedCluster.spec.leaseDurationSeconds / 7 == 8',
  "managedCluster.scores('usage').exists(s, s.name == 'cpu' && s.value + 1 == 31)",
  "managedCluster.scores('absent').size() > 0 || true",
  'managedCluster.metadata.labels.gpu.parseJSON().cards >= 4',
  'type(managedCluster.metadata.labels.gpu.parseJSON().cards) == double',
  'has(managedCluster.metadata.labels.gpu.parseJSON().model)',
  "managedCluster.metadata.name.reverse() == 'nreb'",
  "[1, 'a'].size() == 2",
  "'%d %s %.2f %e'.format([1.5, [1.0, {'k': b'x'}], 1234, 1234.5]) == '1.5 [1, {k: x}] 1234.00 1.234500e+03'",
])('%s holds', (source) => {
  expect(answer(source)).toBe(true)
})

test.each([
  ["managedCluster.scores('absent') == []", 'failed to get score'],
  ['managedCluster.metadata.name.parseJSON()', 'failed to parse json'],
  ["managedCluster.metadata.name.matches('(')", 'error parsing regexp'],
  ["managedCluster.metadata.name.orValue('')", 'no such overload'],
  ['managedCluster.spec[?dyn(null)]', 'invalid qualifier type: types.Null'],
  ["duration('1d')", 'type conversion error'],
])('%s compiles, and fails when it runs', (source, start) => {
  expect(answer(source).slice(0, start.length)).toBe(start)
})

test.each([
  ['1 < 1.5', "found no matching overload for '_<_' applied to '(int, double)'"],
  ['[1].all(i, v, true)', "undeclared reference to 'all'"],
  ['sets.contains([1], [1])', "undeclared reference to 'sets'"],
  ["semver('1', true)", "found no matching overload for 'semver' applied to '(string, bool)'"],
  ["'a'.find('(')", 'instantiation failed: error parsing regexp'],
])('a hub refuses %s', (source, message) => {
  expect(answer(source)).toContain(message)
})
