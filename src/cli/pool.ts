import { once } from 'node:events'
import type { MessagePort, Worker } from 'node:worker_threads'

/** What each thread is sent. `next` holds the index of the first job that nobody has taken. */
export interface Batch<Job> {
  task: string
  jobs: readonly Job[]
  next: Int32Array
}

type Work<Job, Result> = (job: Job) => Promise<Result>

/** Takes jobs until none is left. The counter is shared, so that no thread waits for a busy one to hand them out. */
async function takeJobs<Job, Result>(
  { jobs, next }: Batch<Job>,
  work: Work<Job, Result>,
  deliver: (index: number, result: Result) => void,
): Promise<void> {
  for (let index = Atomics.add(next, 0, 1); index < jobs.length; index = Atomics.add(next, 0, 1))
    deliver(index, await work(jobs[index] as Job))
}

/** The side of a thread. It ends once it has posted its results. */
export async function serveBatch(
  port: MessagePort,
  load: (task: string) => Promise<Work<never, unknown>>,
): Promise<void> {
  const [batch] = (await once(port, 'message')) as [Batch<never>]
  await takeJobs(batch, await load(batch.task), (index, result) => port.postMessage([index, result]))
}

interface Sharing<Job, Result> {
  task: string
  /** Loads the work for this thread, which takes jobs like the others. */
  load(): Promise<Work<Job, Result>>
  workers: Worker[]
  onProgress(started: number): void
  /** The result of a job whose thread died, as one does that runs out of memory. */
  lost(job: Job, reason: string): Result
}

/** Resolves to the results in the order of the jobs, whichever thread ran each. */
export async function shareJobs<Job, Result>(
  jobs: readonly Job[],
  sharing: Sharing<Job, Result>,
): Promise<Result[]> {
  const { task, workers, onProgress, lost } = sharing
  const batch: Batch<Job> = { task, jobs, next: new Int32Array(new SharedArrayBuffer(4)) }
  const results = new Map<number, Result>()
  let reason = 'a thread ended'
  let finish = (): void => {}
  const allDelivered = new Promise<void>((resolve) => (finish = resolve))
  const deliver = (index: number, result: Result): void => {
    if (results.set(index, result).size === jobs.length) finish()
    onProgress(Math.min(Atomics.load(batch.next, 0), jobs.length))
  }
  const ended = workers.map((worker) => {
    worker
      .on('message', ([index, result]) => deliver(index, result))
      .on('error', (error) => (reason = String(error)))
    worker.postMessage(batch)
    return new Promise((resolve) => worker.on('exit', resolve))
  })
  try {
    await takeJobs(batch, await sharing.load(), deliver)
    await Promise.race([allDelivered, Promise.all(ended)])
  } finally {
    for (const worker of workers) void worker.terminate()
  }
  return jobs.map((job, index) => results.get(index) ?? lost(job, reason))
}
