import type { Engine, Input, Method, Output } from './engines.ts'
import { Lane, type Queueing } from './lane.ts'
import type { Reply } from './protocol.ts'

const spawn = (): Worker => new Worker(new URL('./engine.worker.ts', import.meta.url), { type: 'module' })

const lanes = { foreground: new Lane(spawn), background: new Lane(spawn) }

export interface CallOptions extends Queueing {
  /** Runs in a second Worker, so that probes, tests and the fleet never hold up a result. */
  background?: boolean
}

export function call<E extends Engine, M extends Method<E>>(
  engine: E,
  method: M,
  input: Input<E, M>,
  options: CallOptions = {},
): Promise<Reply<Output<E, M>>> {
  const lane = options.background ? lanes.background : lanes.foreground
  return lane.call({ engine, method, input }, options) as Promise<Reply<Output<E, M>>>
}
