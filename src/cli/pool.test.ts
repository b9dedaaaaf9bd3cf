import { Worker } from 'node:worker_threads'
import { expect, test } from 'vitest'
import { runOnThreads } from './pool.ts'

const doubling = `
  const { parentPort } = require('node:worker_threads')
  parentPort.on('message', (job) => {
    if (job === 3) throw new Error('no threes')
    setTimeout(() => parentPort.postMessage(job * 2), 20 - job * 3)
  })`

test('results keep the order of the jobs, and a thread that dies costs only its own', async () => {
  const progress = []
  const results = await runOnThreads(
    [1, 2, 3, 4, 5, 6],
    { count: 2, start: () => new Worker(doubling, { eval: true }) },
    { onDone: (done) => progress.push(done), failed: (_, reason) => reason },
  )

  expect(results).toEqual([2, 4, 'Error: no threes', 8, 10, 12])
  expect(progress).toEqual([1, 2, 3, 4, 5, 6])
})
