import { expect, test } from 'vitest'
import { noSamples } from '../../karmada/model.ts'
import { serializeWorkspace } from '../../workspace/format.ts'
import { blankWorkspaces, type Workspace } from '../../workspace/workspace.ts'
import { partsOf } from './parts.ts'

const secret = '{"kind": "Secret", "data": {"password": "aHVudGVyMg=="}}'

test('a Secret is noticed in every part, and is gone once they are left out', () => {
  const samples = { desired: secret, observed: secret, status: secret, replicas: 1 }
  const workspace: Workspace = {
    ...blankWorkspaces.karmada,
    draft: { ...blankWorkspaces.karmada.draft, source: secret },
    samples,
    cases: [{ name: 'a', operation: 'Retain', samples, expected: secret }],
    members: [{ name: 'a', state: 'healthy', live: secret }],
    installed: secret,
    crd: secret,
  }
  const parts = partsOf(workspace)
  expect(parts.map(({ holdsSecret }) => holdsSecret)).toEqual(Array(8).fill(true))
  expect(
    serializeWorkspace(parts.reduce<Workspace>((kept, part) => part.leaveOut(kept), workspace)),
  ).not.toContain('aHVudGVy')
})

test('a reference to a Secret is not one', () => {
  const samples = { ...noSamples, desired: 'spec:\n  ref:\n    kind: Secret\n    name: tls\n' }
  expect(partsOf({ ...blankWorkspaces.karmada, samples })).toMatchObject([{ holdsSecret: false }])
})
