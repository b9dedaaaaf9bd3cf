import type { Engine } from './engines.ts'

export interface Request {
  engine: Engine
  method: string
  input: unknown
}

export type Settled<T> = { status: 'done'; value: T } | { status: 'failed'; message: string }

/** `started` follows the download of the engine's code, so that a slow network is not taken for a hang. */
export type WorkerMessage = { status: 'started' } | Settled<unknown>

export type Reply<T> = Settled<T> | { status: 'superseded' }
