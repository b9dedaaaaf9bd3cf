import { randomBytes } from 'node:crypto'
import { once } from 'node:events'
import { existsSync, realpathSync } from 'node:fs'
import { createServer } from 'node:http'
import type { AddressInfo } from 'node:net'
import { join, resolve } from 'node:path'
import sirv from 'sirv'
import { CommandError, type Host } from '../host.ts'
import { isFolder } from '../read/paths.ts'
import { folderApi } from './folder-api.ts'

const LOOPBACK = '127.0.0.1'

/** Resolves once the playground is being served. */
export async function serve({ port, folder }: { port: number; folder?: string }, host: Host): Promise<void> {
  if (!existsSync(join(host.site, 'index.html'))) {
    throw new CommandError(
      `the playground is missing from ${host.site}. In a checkout, run \`npm run build\`.`,
    )
  }
  // `dev` looks files up on each request and has browsers revalidate them, so a rebuild needs no restart.
  const site = sirv(host.site, { dev: true, etag: true })
  if (folder !== undefined && !isFolder(folder, host.cwd))
    throw new CommandError(`"${folder}" is not a folder`)
  const token = randomBytes(24).toString('base64url')
  const files = folder && folderApi(realpathSync(resolve(host.cwd, folder)), token)
  const server = createServer((request, response) => {
    // The site needs no ranges, and sirv throws on a backward one.
    delete request.headers.range
    const handle = files && /^\/folder(?:\?|$)/.test(request.url ?? '') ? files : site
    handle(request, response)
  })
  await once(server.listen({ port, host: LOOPBACK, signal: host.signal }), 'listening').catch(
    (error: NodeJS.ErrnoException) => {
      const reason = error.code === 'EADDRINUSE' ? 'is already in use' : `cannot be opened (${error.code})`
      throw new CommandError(`port ${port} ${reason}. Choose another with --port.`)
    },
  )
  const url = `http://${LOOPBACK}:${(server.address() as AddressInfo).port}/${files ? `#folder=${token}` : ''}`
  host.stdout.write(`Rulepad is running at ${url}\nPress Ctrl+C to stop it.\n`)
}
