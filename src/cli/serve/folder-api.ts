import { timingSafeEqual } from 'node:crypto'
import type { IncomingMessage, ServerResponse } from 'node:http'
import { text } from 'node:stream/consumers'
import * as v from 'valibot'
import { MAX_INPUT_BYTES } from '../../kube/limits.ts'
import { HttpError, listFolder, readFile, tooLarge, writeFiles } from './disk-folder.ts'

/** A file at the limit comes twice, as it was and as it shall be, and JSON's escapes add to it. */
const MAX_BODY_BYTES = 5 * MAX_INPUT_BYTES

const content = v.nullable(v.pipe(v.string(), v.maxLength(MAX_INPUT_BYTES)))
const writesSchema = v.pipe(
  v.string(),
  v.parseJson(),
  v.array(v.object({ path: v.string(), text: content, earlier: content })),
)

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
  const path = new URL(request.url ?? '', 'http://localhost').searchParams.get('path')
  if (request.method === 'GET') return path === null ? JSON.stringify(listFolder(root)) : readFile(root, path)
  if (request.method !== 'PUT') throw new HttpError(405, 'Use GET or PUT.')
  if (!(Number(request.headers['content-length']) <= MAX_BODY_BYTES)) throw tooLarge()
  const writes = v.safeParse(writesSchema, await text(request))
  if (!writes.success) throw new HttpError(400, 'Send a list of files, each of at most 10 MiB.')
  writeFiles(root, writes.output)
  return ''
}

/** `GET /folder` lists the YAML files, `GET /folder?path=` reads one, and `PUT /folder` writes several. */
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
