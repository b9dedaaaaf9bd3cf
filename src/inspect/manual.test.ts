import { readFileSync } from 'node:fs'
import { expect, test } from 'vitest'
import { readDocuments } from '../kube/documents.ts'
import { findingIds } from '../text/finding-ids.ts'
import { examine } from './examine.ts'
import { contextOf, crdOf } from './testing/customizations.ts'
import { widget } from './testing/scripts.ts'

const manual = readFileSync(new URL('../../docs/findings.md', import.meta.url), 'utf8')
const entries = [...manual.matchAll(/^### (.+)\n[\s\S]*?```diff\n([\s\S]*?)```/gm)].map(([, id, diff]) => [
  id,
  diff,
])

const withCrd = {
  crd: crdOf({ spec: { type: 'object', properties: { replicas: { type: 'integer' } } } }),
  objects: [widget({ spec: { replicas: 2 } })],
}
/** What the entry's text says that its example needs. The others have no sample. */
const surroundings = {
  'sample-fails': { objects: [widget({ spec: { size: 'large' } })] },
  'stale-generation': {
    objects: [widget({ metadata: { generation: 2 }, status: { phase: 'Serving', observedGeneration: 2 } })],
  },
  'replaces-built-in': { target: { apiVersion: 'v1', kind: 'PersistentVolumeClaim' } },
  'not-in-schema': withCrd,
  'pruned-field': withCrd,
  'refused-result': withCrd,
  'valid-input-fails': {
    crd: crdOf({
      spec: {
        type: 'object',
        required: ['size'],
        properties: { size: { type: 'string', enum: ['small', 'large'] } },
      },
    }),
  },
  'near-name': { objects: withCrd.objects },
  'never-runs': { crd: withCrd.crd },
  'upgrade-changes': { release: '1.17' },
  'newer-release': { release: '1.10' },
}

/** The ids on one side of an example: the lines without the other side's sign. */
async function idsOnSide(id, diff, otherSign) {
  const text = diff
    .split('\n')
    .filter((line) => !line.startsWith(otherSign))
    .map((line) => line.slice(1))
    .join('\n')
  const context = contextOf(text, surroundings[id])
  if (id === 'folded-comment') {
    context.draft.source = `spec:\n customizations:\n  replicaResource:\n${text.replace(/^(?=.)/gm, '   ')}`
    context.draft.scripts = { InterpretReplica: readDocuments(text).documents[0].value.luaScript }
  }
  if (id === 'never-runs') {
    context.draft.target = readDocuments(text).documents[0].value.target
    context.draft.scripts = { InterpretReplica: 'function GetReplicas() return 1 end' }
  }
  const { findings } = await examine(context)
  return [...new Set(findings.map((finding) => finding.id))]
}

test('each finding has its heading, which the editor links to', () => {
  expect(entries.map(([id]) => id).sort()).toEqual(findingIds.findings.toSorted())
})

test.each(entries)('the example of %s has that fault, and its correction none', async (id, diff) => {
  expect(await idsOnSide(id, diff, '+')).toEqual([id])
  expect(await idsOnSide(id, diff, '-')).toEqual([])
})
