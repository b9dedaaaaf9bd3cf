import { useEffect, useState } from 'react'
import { type Packed, packLink } from '../../workspace/link.ts'
import type { Workspace } from '../../workspace/workspace.ts'

/** The link to a workspace, or why there is none. Both are absent until it is made. */
export function useLink(workspace: Workspace | undefined): { fragment?: string; error?: string } {
  const [link, setLink] = useState<{ workspace: Workspace; packed: Packed }>()
  useEffect(() => {
    let wanted = true
    if (workspace) void packLink(workspace).then((packed) => wanted && setLink({ workspace, packed }))
    return () => {
      wanted = false
    }
  }, [workspace])
  return link && link.workspace === workspace ? link.packed : {}
}
