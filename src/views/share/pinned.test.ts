import { expect, test } from 'vitest'
import { serializeWorkspace } from '../../workspace/format.ts'
import { blankWorkspaces } from '../../workspace/workspace.ts'
import { share } from './share.ts'

test('a link does not hold the pinned version', async () => {
  const blank = blankWorkspaces.karmada
  const pinned = { ...blank.draft, scripts: { Retain: 'replaced since' } }
  const { workspace } = await share({ workspace: { ...blank, pinned }, leftOut: [] })
  expect(serializeWorkspace(workspace)).toBe(serializeWorkspace(blank))
})
