import type { Worker } from 'node:worker_threads'

/** What a thread sends back for each job. */
type Reply<Result> = { result: Result } | { error: string }

/**
 * Gives each job to the next free thread, and resolves to the results in the order of the jobs. The job of a
 * thread that dies is answered by `failed`, and a new thread takes over.
 */
export async function runOnThreads<Job, Result>(
  jobs: readonly Job[],
  threads: { count: number; start(): Worker },
  hooks: { onDone(done: number): void; failed(job: Job, reason: string): Result },
): Promise<Result[]> {
  const results: Result[] = []
  const waiting = jobs.entries()
  let done = 0
  async function serve(): Promise<void> {
    let worker: Worker | undefined
    for (const [index, job] of waiting) {
      worker ??= threads.start()
      const reply = await ask<Result>(worker, job)
      results[index] = 'result' in reply ? reply.result : hooks.failed(job, reply.error)
      if ('error' in reply) worker = undefined
      hooks.onDone(++done)
    }
    await worker?.terminate()
  }
  await Promise.all(Array.from({ length: threads.count }, serve))
  return results
}

const ask = <Result>(worker: Worker, job: unknown): Promise<Reply<Result>> =>
  new Promise((resolve) => {
    worker.removeAllListeners('error').once('error', (error) => resolve({ error: String(error) }))
    worker.once('message', (result: Result) => resolve({ result }))
    worker.postMessage(job)
  })
