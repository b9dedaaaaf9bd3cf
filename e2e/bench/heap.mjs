import { busyWorkspace } from './inputs.mjs'
import { focusFirstLine, openWorkspace, panelOf, repeat, settled, timeKey } from './site.mjs'
import { keyAt } from './typing.mjs'

/** Playwright has no session for a Worker, so its messages go through the page's. */
async function sendTo(session, targetId, method) {
  const { sessionId } = await session.send('Target.attachToTarget', { targetId, flatten: false })
  const reply = new Promise((resolve) =>
    session.on('Target.receivedMessageFromTarget', (event) => {
      const message = JSON.parse(event.message)
      if (event.sessionId === sessionId && message.id === 1) resolve(message)
    }),
  )
  await session.send('Target.sendMessageToTarget', { sessionId, message: JSON.stringify({ id: 1, method }) })
  const { result, error } = await reply
  if (error) throw new Error(`${method}: ${error.message}`)
  await session.send('Target.detachFromTarget', { sessionId })
  return result
}

/** Of the page and all its Workers, after a collection. */
async function usedBytes(page) {
  await settled(page)
  const session = await page.context().newCDPSession(page)
  const { targetInfos } = await session.send('Target.getTargets')
  let total = 0
  for (const { targetId, type } of targetInfos) {
    if (type !== 'page' && type !== 'worker') continue
    await sendTo(session, targetId, 'HeapProfiler.collectGarbage')
    total += (await sendTo(session, targetId, 'Runtime.getHeapUsage')).usedSize
  }
  await session.detach()
  return total
}

/** Enough to load every engine and fill its bounded caches. */
const WARM_UP = 40

/** After every `burst` edits, the findings, tests and fleet get time to finish. */
async function edit(page, times, burst) {
  await repeat(times, async (index) => {
    await timeKey(page, keyAt(index), panelOf('result'))
    if (index % burst === 0) await settled(page)
  })
}

async function timeOut(page) {
  const result = page.locator(panelOf('result'))
  await page.keyboard.insertText(' while true do end')
  await result.getByText('deadline exceeded').waitFor()
  await page.keyboard.press('Shift+Home')
  await page.keyboard.insertText('local edit = 1')
  await result.locator('.result-values').waitFor()
}

async function growth(bench) {
  const page = await openWorkspace(bench, busyWorkspace())
  await focusFirstLine(page, 'script/InterpretStatus')
  await edit(page, WARM_UP, 1)
  const start = await usedBytes(page)
  await edit(page, 1000, 10)
  await repeat(50, () => timeOut(page))
  const end = await usedBytes(page)
  await page.close()
  return (end / start - 1) * 100
}

export async function* heap(bench) {
  const samples = await repeat(3, () => growth(bench))
  yield { name: 'heap growth after 1,000 edits and 50 timeouts', samples, unit: '%', target: 20 }
}
