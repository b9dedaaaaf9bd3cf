import { engines } from './engines.ts'
import type { Request, WorkerMessage } from './protocol.ts'

const send = (message: WorkerMessage): void => self.postMessage(message)

self.onmessage = async ({ data: { engine, method, input } }: MessageEvent<Request>): Promise<void> => {
  try {
    const run: (input: unknown) => unknown = Reflect.get(await engines[engine](), method)
    send({ status: 'started' })
    send({ status: 'done', value: await run(input) })
  } catch (error) {
    send({ status: 'failed', message: `The engine failed: ${error}` })
  }
}
