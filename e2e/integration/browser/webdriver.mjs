import { spawn } from 'node:child_process'
import { expect } from 'playwright/test'
import { host } from '../../support/static-host.mjs'

const CONTROL = '\uE009'
const patience = { timeout: 60_000 }

/** Playwright drives only its own builds of Firefox and WebKit. Stock ones speak W3C WebDriver. */
export async function startDriver(test, { command, capabilities }) {
  const free = await host()
  free.close()
  const [program, ...args] = command(new URL(free.url).port)
  const driver = spawn(program, args, { stdio: 'ignore', detached: true })
  test.after(() => process.kill(-driver.pid))

  async function send(method, path, body) {
    const response = await fetch(free.url + path, {
      method,
      headers: { 'content-type': 'application/json' },
      body: body && JSON.stringify(body),
    })
    const { value } = await response.json()
    if (!response.ok) throw new Error(`${path}: ${value.error}: ${value.message}`)
    return value
  }
  await expect(() => send('GET', 'status')).toPass(patience)

  /** Each session has a new profile. */
  return async function inSession(use) {
    const session = await send('POST', 'session', { capabilities: { alwaysMatch: capabilities } })
    const post = (path, body = {}) => send('POST', `session/${session.sessionId}/${path}`, body)
    const evaluate = (script, ...args) => post('execute/sync', { script, args })
    const find = async (xpath) => Object.values(await post('element', { using: 'xpath', value: xpath }))[0]
    const pressed = (keys) =>
      [...keys].flatMap((value) => ['keyDown', 'keyUp'].map((type) => ({ type, value })))
    const keys = (actions) => post('actions', { actions: [{ type: 'key', id: 'keyboard', actions }] })
    try {
      await post('window/rect', { width: 1280, height: 900 })
      await post('timeouts', { implicit: patience.timeout })
      test.diagnostic(`${session.capabilities.browserName} ${session.capabilities.browserVersion}`)
      return await use({
        post,
        evaluate,
        click: async (xpath) => post(`element/${await find(xpath)}/click`),
        selectAll: () =>
          keys([{ type: 'keyDown', value: CONTROL }, ...pressed('a'), { type: 'keyUp', value: CONTROL }]),
        type: (text) => keys(pressed(text)),
        expectText: (text) =>
          expect.poll(() => evaluate('return document.body.innerText'), patience).toContain(text),
      })
    } finally {
      await send('DELETE', `session/${session.sessionId}`)
    }
  }
}
