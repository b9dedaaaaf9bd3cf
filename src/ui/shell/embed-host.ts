import * as v from 'valibot'
import type { FrameMessage, HostMessage } from '../../embed/messages.ts'
import { findOperation, operationNames } from '../../karmada/operations.ts'
import { describeDiagnostic, isError } from '../../text/diagnostic.ts'
import { call } from '../../worker/call.ts'
import { blankWorkspaces, type Workspace } from '../../workspace/workspace.ts'
import { type Fetched, fetchAddress } from '../store/addresses.ts'
import { setTheme } from '../store/environment.ts'

const hostMessage: v.GenericSchema<unknown, HostMessage> = v.variant('rulepad', [
  v.object({ rulepad: v.literal('load'), text: v.string() }),
  v.object({ rulepad: v.literal('theme'), theme: v.picklist(['light', 'dark']) }),
])

/** Any site may embed Rulepad, and these messages hold nothing of the reader's. */
export const tellHost = (message: FrameMessage): void => parent.postMessage(message, '*')

async function fromCodeBlock(text: string): Promise<Fetched> {
  const files = [{ name: 'The code block', text }]
  // A customization or a Placement opens its own view; what is left is for the CRD view.
  const reply = await call('files', 'importInto', { files, current: blankWorkspaces.crd })
  if (reply.status !== 'done') return reply
  const { workspace, problems } = reply.value
  const error = problems.find(isError)
  return workspace
    ? { workspace }
    : { message: `The code block cannot be read. ${error && describeDiagnostic(error)}` }
}

/** Applies what the page's author chose in the address. */
async function asAuthorChose(workspace: Workspace): Promise<Fetched> {
  const { operation: named, replicas: count } = Object.fromEntries(new URLSearchParams(location.search))
  const operation = named === undefined ? undefined : findOperation(named)
  if (named !== undefined && !operation) {
    return {
      message: `There is no operation named “${named}”. The operations are ${operationNames.join(', ')}.`,
    }
  }
  const replicas = count === undefined ? undefined : Number(count)
  if (!Number.isInteger(replicas ?? 0)) return { message: 'The replica count must be a whole number.' }
  if (operation === undefined && replicas === undefined) return { workspace }
  const reply = await call('files', 'withSettings', { workspace, operation, replicas })
  return reply.status === 'done' ? { workspace: reply.value } : reply
}

/** Resolves to the workspace in the frame's address or, failing one, in the page's code block. */
export async function connectToHost(): Promise<Fetched> {
  const codeBlock = new Promise<string>((resolve) => {
    addEventListener('message', ({ source, data }) => {
      const { success, output } = v.safeParse(hostMessage, data)
      if (source !== parent || !success) return
      if (output.rulepad === 'theme') setTheme(output.theme)
      else resolve(output.text)
    })
  })
  tellHost({ rulepad: 'ready' })
  const fetched = await (fetchAddress(location.hash) ?? codeBlock.then(fromCodeBlock))
  return 'workspace' in fetched ? asAuthorChose(fetched.workspace) : fetched
}
