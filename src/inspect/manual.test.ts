import { readFileSync } from 'node:fs'
import { expect, test } from 'vitest'
import { readDocuments } from '../kube/documents.ts'
import { catalog } from './catalog.ts'
import { inspectScript } from './inspect-script.ts'
import { clusters, inspectionOf, run, widget } from './testing/scripts.ts'

const manual = readFileSync(new URL('../../docs/findings.md', import.meta.url), 'utf8')
const entries = [...manual.matchAll(/^### (.+)\n[\s\S]*?```diff\n([\s\S]*?)```/gm)].map(([, id, diff]) => [
  id,
  diff,
])

const spec = { replicas: 2, cpu: 4, roles: { reader: { count: 2 }, writer: { count: 1 } } }
const status = { phase: 'Serving', ready: 2 }
const sample = { object: widget({ spec, status }), items: clusters(status, status) }
const extras = {
  'stale-generation': {
    object: widget({ metadata: { generation: 2 }, status: { ...status, observedGeneration: 2 } }),
  },
  'not-in-schema': { schema: { properties: { spec: { properties: { replicas: {} } } } } },
  'newer-release': { release: '1.10' },
}

/** One side of an example: the lines without the other side's sign. */
function inspectionOfSide(id, diff, otherSign) {
  const text = diff
    .split('\n')
    .filter((line) => !line.startsWith(otherSign))
    .map((line) => line.slice(1))
    .join('\n')
  if (id !== 'folded-comment') return inspectionOf(text, { ...sample, ...extras[id] })
  const source = `spec:\n customizations:\n  replicaResource:\n${text.replace(/^(?=.)/gm, '   ')}`
  const script = readDocuments(text).documents[0].value.luaScript
  return { ...inspectionOf(script, sample), source }
}

test('each finding has its heading, which the editor links to', () => {
  expect(entries.map(([id]) => id).sort()).toEqual(Object.keys(catalog).sort())
})

test.each(entries)('the example of %s has that fault, and its correction none', (id, diff) => {
  const corrected = inspectionOfSide(id, diff, '-')
  const found = inspectScript(inspectionOfSide(id, diff, '+')).findings.map((finding) => finding.id)

  expect(new Set(found)).toEqual(new Set([id]))
  expect(run(corrected).error).toBeUndefined()
  expect(inspectScript(corrected).findings).toEqual([])
})
