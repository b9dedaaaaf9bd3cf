import {
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs'
import { request } from 'node:http'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { text } from 'node:stream/consumers'
import { expect, onTestFinished, test, vi } from 'vitest'
import { rulepad } from '../testing/run.ts'

vi.mock('node:fs', async (original) => {
  const fs = await original()
  return { ...fs, readdirSync: vi.fn(fs.readdirSync) }
})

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

test('a backward range does not end the server', async () => {
  const [url] = /http:\S+/.exec((await rulepad('serve --port 0', site)).stdout)

  expect((await fetch(url, { headers: { range: 'bytes=10-5' } })).status).toBe(200)
  expect((await fetch(url)).status).toBe(200)
})

test('a folder that is not there is named', async () => {
  expect(await rulepad('serve nowhere', site)).toMatchObject({
    exit: 1,
    stderr: 'error: "nowhere" is not a folder\n',
  })
})

/** Serves `rules`, which has links to a file and a folder beside it. */
async function served() {
  const parent = mkdtempSync(join(tmpdir(), 'rulepad-'))
  onTestFinished(() => rmSync(parent, { recursive: true }))
  const root = mkdtempSync(join(parent, 'rules'))
  for (const file of [join(parent, 'outside.yaml'), join(root, 'a.yaml'), join(root, 'a.txt')])
    writeFileSync(file, 'a: 1')
  symlinkSync(join(parent, 'outside.yaml'), join(root, 'link.yaml'))
  symlinkSync(parent, join(root, 'up'))
  const url = new URL(/http:\S+/.exec((await rulepad(['serve', root, '--port', '0'], site)).stdout)[0])
  const usual = { authorization: `Bearer ${url.hash.replace('#folder=', '')}`, origin: url.origin }
  const send = (method, query, headers = {}) =>
    new Promise((resolve) => {
      const given = Object.entries({ ...usual, ...headers }).filter(([, value]) => value)
      const options = { method, headers: Object.fromEntries(given) }
      request(
        `${url.origin}/folder?${new URLSearchParams(method === 'GET' ? query : {})}`,
        options,
        async (response) => resolve({ status: response.statusCode, body: await text(response) }),
      ).end(
        method === 'PUT'
          ? JSON.stringify([query].flat().map((each) => ({ text: '\uFEFFa: 2', earlier: null, ...each })))
          : undefined,
      )
    })
  const list = async () => JSON.parse((await send('GET', {})).body).files
  return { parent, root, send, list, read: (path) => readFileSync(join(root, path), 'utf8') }
}

const a = { path: 'a.yaml', earlier: 'a: 1' }

test('files are written all or none, and only over the text that was seen', async () => {
  const { send, root, read } = await served()
  const added = { path: 'testdata/new.yml' }
  expect((await send('PUT', [added, { path: 'a.yaml' }])).status).toBe(412)
  expect(readdirSync(root)).not.toContain('testdata')
  expect(await send('GET', a)).toEqual({ status: 200, body: 'a: 1' })

  expect((await send('PUT', [added, a])).status).toBe(200)
  expect(read('a.yaml')).toBe('\uFEFFa: 2')
  expect((await send('PUT', a)).status).toBe(412)
})

test('every YAML file is listed, and what cannot be read says why and hides nothing', async () => {
  const { root, list } = await served()
  writeFileSync(join(root, 'v1:b.yaml'), '')
  mkdirSync(join(root, 'locked'))
  // The superuser may read any folder, so the refusal is made here.
  const { readdirSync: real } = await vi.importActual('node:fs')
  vi.mocked(readdirSync).mockImplementation((path, options) => {
    if (path.includes('locked')) throw Object.assign(new Error('denied'), { code: 'EACCES' })
    return real(path, options)
  })

  expect(Object.fromEntries((await list()).map(({ path, problem }) => [path, problem]))).toStrictEqual({
    'a.yaml': undefined,
    'v1:b.yaml': undefined,
    'link.yaml': 'Links are not followed.',
    'locked/': 'It cannot be read (EACCES).',
  })
})

test.each([
  ['no token', { authorization: '' }, 401],
  ['another token', { authorization: `Bearer ${'x'.repeat(32)}` }, 401],
  ['another Origin', { origin: 'http://example.test' }, 403],
  ['another Host', { host: 'example.test', origin: 'http://example.test' }, 403],
])('a request with %s is refused', async (_, headers, status) => {
  const { send, read } = await served()
  for (const [method, query] of [
    ['GET', {}],
    ['GET', a],
    ['PUT', a],
  ]) {
    expect((await send(method, query, headers)).status).toBe(status)
  }
  expect(read('a.yaml')).toBe('a: 1')
})

test('a path outside the folder, hidden, not YAML or through a link is refused', async () => {
  const { send, parent, root, read } = await served()
  const paths = [
    '../outside.yaml',
    join(parent, 'outside.yaml'),
    'b/../../outside.yaml',
    '..\\outside.yaml',
    'link.yaml',
    'up/outside.yaml',
    'up/new.yaml',
    '.github/workflows/a.yaml',
    'a.txt',
  ]
  for (const path of paths) {
    expect([path, (await send('GET', { path })).status, (await send('PUT', { path })).status]).toEqual([
      path,
      403,
      403,
    ])
  }
  expect(read('../outside.yaml')).toBe('a: 1')
  expect(readdirSync(root).sort()).toEqual(['a.txt', 'a.yaml', 'link.yaml', 'up'])
})
