import { afterEach, expect, test, vi } from 'vitest'
import { Lane } from './lane.ts'

/** Echoes its input, except for the inputs that stand for a fault. */
class FakeWorker {
  onmessage = (_event: { data: unknown }) => {}
  onerror = () => {}
  seen: unknown[] = []
  terminated = false

  postMessage({ input }: { input: unknown }) {
    this.seen.push(input)
    queueMicrotask(() => {
      this.onmessage({ data: { status: 'started' } })
      if (input === 'die') this.onerror()
      else if (input !== 'hang') this.onmessage({ data: { status: 'done', value: input } })
    })
  }

  terminate() {
    this.terminated = true
  }
}

function setUp() {
  const workers: FakeWorker[] = []
  const lane = new Lane(() => workers[workers.push(new FakeWorker()) - 1] as unknown as Worker)
  const call = (input: string, queueing = {}) =>
    lane.call({ engine: 'karmada', method: 'echo', input }, queueing)
  return { workers, call }
}

afterEach(() => vi.useRealTimers())

test('the newest waiting call on a channel wins, and an urgent one goes first', async () => {
  const { workers, call } = setUp()
  const replies = await Promise.all([
    call('old', { channel: 'a' }),
    call('other'),
    call('new', { channel: 'a' }),
    call('urgent', { urgent: true }),
  ])
  expect(replies.map(({ status }) => status)).toEqual(['superseded', 'done', 'done', 'done'])
  expect(workers[0].seen).toEqual(['urgent', 'other', 'new'])
})

test.each(['hang', 'die'])('a Worker that fails (%s) is replaced, and waiting calls go on', async (fault) => {
  vi.useFakeTimers()
  const { workers, call } = setUp()
  const replies = Promise.all([call(fault), call('next')])
  await vi.runAllTimersAsync()
  expect(await replies).toMatchObject([{ status: 'failed' }, { status: 'done', value: 'next' }])
  expect(workers.map(({ terminated }) => terminated)).toEqual([true, false])
})
