import { descriptorOf } from '../../views/descriptors/index.ts'
import type { Review } from '../../views/review.ts'
import type { Workspace } from '../../workspace/workspace.ts'

export { share, toMarkdown } from '../../views/share/share.ts'

export async function review(workspace: Workspace): Promise<Review> {
  const { findings, notChecked } = await descriptorOf(workspace).review(workspace)
  return { findings, notChecked }
}
