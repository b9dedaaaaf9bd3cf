import { expect, test } from 'vitest'
import { rulepad } from './testing/run.ts'

const site = { 'site/index.html': '<h1>Rulepad</h1>', 'site/assets/a.js': '' }

test.each(['serve --port 0', '--port=0'])('`rulepad %s` serves the site on loopback', async (args) => {
  const [url] = /http:\/\/127\.0\.0\.1:\d+\//.exec((await rulepad(args, site)).stdout)

  expect(await (await fetch(url)).text()).toBe(site['site/index.html'])
  expect((await fetch(`${url}assets/a.js`)).headers.get('content-type')).toContain('javascript')
  expect((await fetch(`${url}missing.js`)).status).toBe(404)
})

test('a port in use is named', async () => {
  const [, port] = /:(\d+)\//.exec((await rulepad('serve --port 0', site)).stdout)

  expect(await rulepad(`serve --port ${port}`, site)).toEqual({
    exit: 1,
    stdout: '',
    stderr: `error: port ${port} is already in use. Choose another with --port.\n`,
  })
})

test.each([
  [[], 'npm run build'],
  ['serve --port 70000', 'from 0 to 65535'],
  ['tset .', 'Did you mean test?'],
])('%j fails and says why', async (args, words) => {
  expect(await rulepad(args)).toMatchObject({ exit: 1, stderr: expect.stringContaining(words) })
})
