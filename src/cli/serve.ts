import { once } from 'node:events'
import { existsSync } from 'node:fs'
import { createServer } from 'node:http'
import type { AddressInfo } from 'node:net'
import { join } from 'node:path'
import sirv from 'sirv'
import { CommandError, type Host } from './host.ts'

const LOOPBACK = '127.0.0.1'

/** Resolves once the playground is being served. */
export async function serve({ port }: { port: number }, host: Host): Promise<void> {
  if (!existsSync(join(host.site, 'index.html'))) {
    throw new CommandError(
      `the playground is missing from ${host.site}. In a checkout, run \`npm run build\`.`,
    )
  }
  // `dev` looks files up on each request and has browsers revalidate them, so a rebuild needs no restart.
  const server = createServer(sirv(host.site, { dev: true, etag: true }))
  await once(server.listen({ port, host: LOOPBACK, signal: host.signal }), 'listening').catch(
    (error: NodeJS.ErrnoException) => {
      const reason = error.code === 'EADDRINUSE' ? 'is already in use' : `cannot be opened (${error.code})`
      throw new CommandError(`port ${port} ${reason}. Choose another with --port.`)
    },
  )
  const url = `http://${LOOPBACK}:${(server.address() as AddressInfo).port}/`
  host.stdout.write(`Rulepad is running at ${url}\nPress Ctrl+C to stop it.\n`)
}
