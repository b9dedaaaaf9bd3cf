import { timingSafeEqual } from 'node:crypto'
import type { IncomingMessage, ServerResponse } from 'node:http'
import { basename } from 'node:path'
import { buffer } from 'node:stream/consumers'
import { MAX_INPUT_BYTES } from '../../kube/limits.ts'
import { HttpError, listFiles, readFile, tooLarge, writeFile } from './disk-folder.ts'

/** The Host check stops DNS rebinding, the Origin check other pages, and the token other users of the machine. */
function authorise({ headers, socket, method }: IncomingMessage, token: string): void {
  const hosts = ['127.0.0.1', 'localhost'].map((name) => new URL(`http://${name}:${socket.localPort}`).host)
  if (!hosts.includes(headers.host ?? '')) throw new HttpError(403, 'The Host header names another server.')
  // Browsers send no Origin with a GET from the page's own origin.
  if (headers.origin !== `http://${headers.host}` && (headers.origin !== undefined || method !== 'GET')) {
    throw new HttpError(403, 'The request comes from another origin.')
  }
  const [given, wanted] = [Buffer.from(headers.authorization ?? ''), Buffer.from(`Bearer ${token}`)]
  if (given.length !== wanted.length || !timingSafeEqual(given, wanted)) {
    throw new HttpError(401, 'The token is missing or old. Open the address that `rulepad serve` printed.')
  }
}

async function answer(request: IncomingMessage, root: string): Promise<string | Buffer> {
  const query = new URL(request.url ?? '', 'http://localhost').searchParams
  const path = query.get('path')
  if (request.method === 'GET') {
    return path === null
      ? JSON.stringify({ name: basename(root), files: listFiles(root) })
      : readFile(root, path)
  }
  if (request.method !== 'PUT' || path === null) throw new HttpError(405, 'Use GET, or PUT with a path.')
  if (!(Number(request.headers['content-length']) <= MAX_INPUT_BYTES)) throw tooLarge()
  const body = await buffer(request)
  writeFile(root, path, body.toString(), query.get('version') ?? '')
  return ''
}

/** `GET /folder` lists the YAML files, and `GET` or `PUT /folder?path=` reads or writes one. */
export const folderApi =
  (root: string, token: string) =>
  async (request: IncomingMessage, response: ServerResponse): Promise<void> => {
    const send = (status: number, body: string | Buffer): void => {
      const headers = { 'Content-Type': 'text/plain; charset=utf-8', 'Cache-Control': 'no-store' }
      response.writeHead(status, { ...headers, 'X-Content-Type-Options': 'nosniff' }).end(body)
    }
    try {
      authorise(request, token)
      send(200, await answer(request, root))
    } catch (error) {
      send(error instanceof HttpError ? error.status : 500, (error as Error).message)
    }
  }
