import type { MessagePort } from 'node:worker_threads'
import type { FilesRequest } from '../../views/karmada/review-files.ts'
import { failedReview, type KeptJob, reviewKept } from '../../views/karmada/review-kept.ts'
import type { Host } from '../host.ts'
import { runOnThreads } from '../pool.ts'

/** A thread loads and warms up the engines anew, which takes about as long as this many reviews. */
const JOBS_PER_THREAD = 4

/** Reviews the customizations on the machine's cores, if there are enough of both. */
export const reviewer =
  (host: Host): FilesRequest['reviewAll'] =>
  async (jobs) => {
    const onDone = (done: number): void => host.progress?.(`${done} of ${jobs.length} customizations checked`)
    const count = Math.min(host.threads?.cores ?? 1, Math.floor(jobs.length / JOBS_PER_THREAD))
    if (host.threads && count > 1)
      return runOnThreads(jobs, { count, start: host.threads.start }, { onDone, failed: failedReview })
    const reviews = []
    for (const job of jobs) onDone(reviews.push(await reviewKept(job)))
    return reviews
  }

/** The other end, in a thread. */
export const serveReviews = (port: MessagePort): unknown =>
  port.on('message', async (job: KeptJob) => port.postMessage(await reviewKept(job)))
