import * as v from 'valibot'
import { operationNames } from '../../karmada/operations.ts'
import { views } from '../../workspace/workspace.ts'
import { unlessBlocked } from './storage.ts'

const TAB_KEY = 'rulepad:tab'

const schema = v.object({
  view: v.optional(v.picklist(views)),
  keys: v.record(v.picklist(views), v.string()),
  selections: v.optional(
    v.record(
      v.picklist(views),
      v.object({ operation: v.optional(v.picklist(operationNames)), placement: v.optional(v.string()) }),
    ),
  ),
})

/** What this browser tab has open, so that a reload does not switch to another tab's work. */
export type TabMemory = v.InferOutput<typeof schema>

export const readTab = (): TabMemory =>
  unlessBlocked(() => v.parse(schema, JSON.parse(sessionStorage.getItem(TAB_KEY) ?? '')), { keys: {} })

export function rememberInTab({ view, keys, selections }: TabMemory): void {
  const before = readTab()
  const memory: TabMemory = {
    view: view ?? before.view,
    keys: { ...before.keys, ...keys },
    selections: { ...before.selections, ...selections },
  }
  unlessBlocked(() => sessionStorage.setItem(TAB_KEY, JSON.stringify(memory)), undefined)
}
