import type { Reply, Request, Settled, WorkerMessage } from './protocol.ts'

export interface Queueing {
  /** A waiting call on the same channel is dropped: the newest wins. */
  channel?: string
  /** Goes ahead of the calls that are waiting. */
  urgent?: boolean
}

interface Job extends Queueing {
  request: Request
  settle: (reply: Reply<unknown>) => void
}

/** The engines keep their own deadlines; the watchdog is the backstop, and allows time to read large texts. */
const WATCHDOG_MS = 5000
const CHARACTERS_PER_MS = 300

function textSize(value: unknown): number {
  if (typeof value === 'string') return value.length
  if (typeof value !== 'object' || value === null) return 0
  return Object.values(value).reduce((sum: number, part) => sum + textSize(part), 0)
}

/** One Worker that serves one call at a time, and is replaced when it hangs or fails. */
export class Lane {
  readonly #spawn: () => Worker
  readonly #watchdogMs: number
  #worker: Worker | undefined
  #waiting: Job[] = []
  #busy = false

  constructor(spawn: () => Worker, watchdogMs = WATCHDOG_MS) {
    this.#spawn = spawn
    this.#watchdogMs = watchdogMs
  }

  call(request: Request, queueing: Queueing = {}): Promise<Reply<unknown>> {
    return new Promise((settle) => {
      const job = { ...queueing, request, settle }
      const older = this.#waiting.findIndex(({ channel }) => channel && channel === job.channel)
      if (older >= 0) this.#waiting.splice(older, 1)[0]?.settle({ status: 'superseded' })
      if (job.urgent) this.#waiting.unshift(job)
      else this.#waiting.push(job)
      // An urgent call runs while the page draws. The others wait a moment, in case an urgent one follows.
      if (job.urgent) void this.#drain()
      else queueMicrotask(() => this.#drain())
    })
  }

  async #drain(): Promise<void> {
    if (this.#busy) return
    this.#busy = true
    for (let job = this.#waiting.shift(); job; job = this.#waiting.shift()) {
      const outcome = await this.#run(job.request)
      if (outcome.status === 'failed') {
        this.#worker?.terminate()
        this.#worker = undefined
      }
      job.settle(outcome)
    }
    this.#busy = false
  }

  #run(request: Request): Promise<Settled<unknown>> {
    this.#worker ??= this.#spawn()
    const worker = this.#worker
    const allowance = this.#watchdogMs + textSize(request.input) / CHARACTERS_PER_MS
    let watchdog: ReturnType<typeof setTimeout> | undefined
    return new Promise<Settled<unknown>>((resolve) => {
      const fail = (message: string): void => resolve({ status: 'failed', message })
      const hung = `The engine gave no answer in ${Math.round(allowance / 1000)} seconds and was restarted.`
      worker.onerror = () => fail('The engine stopped or could not be loaded, and was restarted.')
      worker.onmessage = ({ data }: MessageEvent<WorkerMessage>) => {
        if (data.status === 'started') watchdog = setTimeout(fail, allowance, hung)
        else resolve(data)
      }
      worker.postMessage(request)
    }).finally(() => clearTimeout(watchdog))
  }
}
