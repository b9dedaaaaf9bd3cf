// Finds an AggregateStatus that fails while there are no status items, or while a cluster has not reported.
// The template's status then stays frozen for all clusters.
//
//   for _, item in ipairs(items) do ready = ready + item.status.ready end
import { failuresLacking, violationFor } from '../evidence/failures.ts'
import type { Law } from '../rule.ts'

export const statusItemsUnguarded: Law = {
  id: 'status-items-unguarded',
  title: 'Clusters may not have reported',
  lesson: 'There are no items before scheduling, and an item has no status until its cluster reports.',
  operations: ['AggregateStatus'],
  check: (script) => failuresLacking(script, 'items').map((failure) => violationFor(script, failure)),
}
