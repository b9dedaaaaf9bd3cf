import type { Host } from './host.ts'
import { shareJobs } from './pool.ts'

/** The work that commands spread over the machine's cores. A job and its result are plain data. */
const tasks = {
  review: async () => (await import('../views/karmada/review-kept.ts')).reviewKept,
  suite: async () => (await import('./test/suite-job.ts')).runSuiteJob,
}

type Task = keyof typeof tasks
type Work<Name extends Task> = Awaited<ReturnType<(typeof tasks)[Name]>>
type Job<Name extends Task> = Parameters<Work<Name>>[0]
type Result<Name extends Task> = Awaited<ReturnType<Work<Name>>>

/** A thread loads and warms up the engines anew, which takes about as long as this many jobs. */
const JOBS_PER_THREAD: Record<Task, number> = { review: 3, suite: 8 }
/** Each holds the engines and a copy of the jobs. */
const MAX_THREADS = 8

export const loadTask = (task: string): Promise<(job: never) => Promise<unknown>> => tasks[task as Task]()

export function runTask<Name extends Task>(
  task: Name,
  jobs: Job<Name>[],
  host: Host,
  { noun, lost }: { noun: string; lost(job: Job<Name>, reason: string): Result<Name> },
): Promise<Result<Name>[]> {
  const { threads } = host
  const count = Math.min(threads?.cores ?? 1, MAX_THREADS, Math.floor(jobs.length / JOBS_PER_THREAD[task]))
  return shareJobs(jobs, {
    task,
    load: () => loadTask(task) as Promise<(job: Job<Name>) => Promise<Result<Name>>>,
    workers: threads ? Array.from({ length: count - 1 }, threads.start) : [],
    onProgress: (started) => host.progress?.(`${noun} ${started} of ${jobs.length}`),
    lost,
  })
}
