// Where each of a command's other threads starts.
import { setFlagsFromString } from 'node:v8'
import { type MessagePort, parentPort } from 'node:worker_threads'
import { serveBatch } from './pool.ts'
import { loadTask } from './tasks.ts'

// With every core at work, Node 20 spends much of a run on optimising code. Later ones have a lighter compiler.
// The flags hold for all threads. Set before this one has started, they would void the cache of Node's own code.
if (process.versions.v8.startsWith('11.'))
  setFlagsFromString('--interrupt-budget=500000 --max-inlined-bytecode-size-cumulative=200')

void serveBatch(parentPort as MessagePort, loadTask)
