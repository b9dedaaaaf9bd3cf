import { busyWorkspace } from './inputs.mjs'
import { focusFirstLine, openWorkspace, panelOf, repeat, settled, timeKey } from './site.mjs'

/** Four digits, then four backspaces. The digits vary, so that most scripts are new to the engine. */
export const keyAt = (index) =>
  index % 8 < 4 ? String((index * 7 + (index >> 3) * 3 + (index >> 5)) % 10) : 'Backspace'

/** Most pauses are a fast typist's; every fourth is long enough for probes, tests and the fleet to start. */
const pauseAt = (index) => (index % 4 === 3 ? 200 : 60)

const KEYS = 64

async function latency(bench) {
  const page = await openWorkspace(bench, busyWorkspace())
  await focusFirstLine(page, 'script/InterpretStatus')
  const times = await repeat(KEYS, async (index) => {
    await page.waitForTimeout(pauseAt(index))
    return timeKey(page, keyAt(index), panelOf('result'))
  })
  await page.close()
  return times.sort((a, b) => a - b)[Math.ceil(KEYS * 0.95) - 1]
}

async function longTasks(bench) {
  const page = await openWorkspace(bench, busyWorkspace())
  await page.getByRole('tab', { name: 'Fleet' }).click()
  await page.getByText('member1').first().waitFor()
  await focusFirstLine(page, 'script/InterpretStatus')
  await settled(page)
  await page.waitForTimeout(1000)
  await page.evaluate(() => {
    window.longTasks = []
    new PerformanceObserver((list) => window.longTasks.push(...list.getEntries())).observe({
      type: 'longtask',
    })
  })
  await repeat(KEYS, async (index) => {
    await page.keyboard.press(keyAt(index))
    await page.waitForTimeout(pauseAt(index))
  })
  await settled(page)
  const count = await page.evaluate(() => window.longTasks.length)
  await page.close()
  return count
}

export async function* typing(bench) {
  const name = 'keystroke to result on screen, 95th percentile'
  yield { name, samples: await repeat(5, () => latency(bench)), unit: ' ms', target: 33 }
  const samples = await repeat(5, () => longTasks(bench))
  yield { name: 'main-thread tasks over 50 ms while typing', samples, unit: '', target: 0 }
}
