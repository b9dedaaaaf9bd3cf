import { setTimeout } from 'node:timers/promises'
import { Worker } from 'node:worker_threads'
import { expect, test } from 'vitest'
import { shareJobs } from './pool.ts'

/** Takes the second job and answers it, then takes the third and dies. */
const mortal = `
  const { parentPort } = require('node:worker_threads')
  parentPort.once('message', async ({ jobs, next }) => {
    while (Atomics.load(next, 0) === 0);
    const index = Atomics.add(next, 0, 1)
    parentPort.postMessage([index, 'thread ' + jobs[index]])
    Atomics.add(next, 0, 1)
    throw new Error('died')
  })`

test('results keep the order of the jobs, and a thread that dies costs only its own', async () => {
  const worker = new Worker(mortal, { eval: true })
  let isAlive = true
  worker.on('exit', () => (isAlive = false))
  const work = async (job) => {
    while (isAlive) await setTimeout(5)
    return `main ${job}`
  }

  const results = await shareJobs(['a', 'b', 'c', 'd'], {
    load: async () => work,
    workers: [worker],
    onProgress() {},
    lost: (job, reason) => `${job}: ${reason}`,
  })

  expect(results).toEqual(['main a', 'thread b', 'c: Error: died', 'main d'])
})
