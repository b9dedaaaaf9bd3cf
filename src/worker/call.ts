import type { Engine, Input, Method, Output } from './engines.ts'
import { Lane, type Queueing } from './lane.ts'
import type { Reply, Settled } from './protocol.ts'

const spawn = (): Worker => new Worker(new URL('./engine.worker.ts', import.meta.url), { type: 'module' })

/** A review's budget is counted in steps, which take several times as long on a phone or a busy machine. */
const BACKGROUND_WATCHDOG_MS = 30_000

const lanes = { foreground: new Lane(spawn), background: new Lane(spawn, BACKGROUND_WATCHDOG_MS) }

export interface CallOptions extends Pick<Queueing, 'urgent'> {
  /** Runs in a second Worker, so that probes, tests and the fleet never hold up a result. */
  background?: boolean
}

export const callOnChannel = <E extends Engine, M extends Method<E>>(
  channel: string | undefined,
  engine: E,
  method: M,
  input: Input<E, M>,
  { background, urgent }: CallOptions = {},
): Promise<Reply<Output<E, M>>> =>
  lanes[background ? 'background' : 'foreground'].call(
    { engine, method, input },
    { channel, urgent },
  ) as Promise<Reply<Output<E, M>>>

/** Without a channel, no call is superseded. */
export const call = <E extends Engine, M extends Method<E>>(
  engine: E,
  method: M,
  input: Input<E, M>,
  options?: CallOptions,
): Promise<Settled<Output<E, M>>> =>
  callOnChannel(undefined, engine, method, input, options) as Promise<Settled<Output<E, M>>>
