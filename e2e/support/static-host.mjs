import { once } from 'node:events'
import { createServer } from 'node:http'

export const builtSite = 'dist/app'

/** A server on a free loopback port, which makes it another origin than the site under test. */
export async function host(listener) {
  const server = createServer(listener).listen(0, '127.0.0.1')
  await once(server, 'listening')
  return {
    url: `http://127.0.0.1:${server.address().port}/`,
    close() {
      server.close()
      server.closeAllConnections()
    },
  }
}
