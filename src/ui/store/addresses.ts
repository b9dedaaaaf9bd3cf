import { examples } from '../../examples/catalog.ts'
import { call } from '../../worker/call.ts'
import { isLink, unpackLink } from '../../workspace/link.ts'
import type { View, Workspace } from '../../workspace/workspace.ts'
import { readyExamples } from './ready-examples.ts'

export type Fetched = { workspace: Workspace } | { message: string }

async function fetchExample(id: string | undefined): Promise<Fetched> {
  const example = examples.find((each) => each.id === id)
  if (!example) return { message: `There is no example named “${id}”.` }
  const ready = readyExamples[example.id]
  if (ready) return { workspace: ready }
  const reply = await call('files', 'loadExample', example)
  if (reply.status === 'done') return { workspace: reply.value }
  return { message: `The example could not be opened. ${reply.message}` }
}

export const fetchFirstExample = (view: View): Promise<Fetched> =>
  fetchExample(examples.find((example) => example.view === view)?.id)

/** The workspace that an address's fragment names, if it names one. */
export function fetchAddress(fragment: string): Promise<Fetched> | undefined {
  if (isLink(fragment)) return unpackLink(fragment)
  const example = /^#example(?:=|%3D)(.*)/i.exec(fragment)
  return example ? fetchExample(example[1]) : undefined
}
