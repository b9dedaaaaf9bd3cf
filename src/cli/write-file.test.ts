import { execFile, execFileSync, spawnSync } from 'node:child_process'
import { chmodSync, chownSync, linkSync, lstatSync, readdirSync, statSync } from 'node:fs'
import { join } from 'node:path'
import { promisify } from 'node:util'
import { build } from 'vite'
import { expect, test } from 'vitest'
import { folderWith, healthCase, healthRules } from './testing/run.ts'
import { saveFiles } from './write-file.ts'

const namesIn = ({ cwd }) => readdirSync(cwd, { recursive: true }).sort()

test('a file keeps its owner, its mode, its hard links and the symbolic link to it', () => {
  const folder = folderWith({ a: 'a longer text', b: 'old', link: { link: 'b' }, loose: { link: 'c' } })
  const at = (name) => join(folder.cwd, name)
  linkSync(at('a'), at('twin'))
  chmodSync(at('b'), 0o664)
  if (process.getuid() === 0) chownSync(at('b'), 1234, 1234)
  const { uid, gid, mode } = statSync(at('b'))

  saveFiles(
    ['a', 'link', 'loose'].map((path) => ({ path, text: 'new' })),
    folder,
  )

  expect(['twin', 'b', 'c'].map(folder.read)).toEqual(['new', 'new', 'new'])
  expect(statSync(at('b'))).toMatchObject({ uid, gid, mode })
  expect(['link', 'loose'].every((name) => lstatSync(at(name)).isSymbolicLink())).toBe(true)
})

test.each([
  ['is read-only', { path: 'locked', text: 'new' }, 'read-only'],
  ['is a folder', { path: 'folder', text: 'new' }, 'it is a folder'],
  ['lies below a file', { path: 'a/b', text: 'new' }, 'ENOTDIR'],
  ['exists already', { path: 'locked', text: 'new', earlier: null }, 'exists'],
  ['has changed', { path: 'folder/x', text: 'new', earlier: 'older' }, 'changed'],
])('if the last file %s, no file is written and nothing is left behind', (_, last, words) => {
  const folder = folderWith({ a: 'old', gone: 'old', locked: 'old', 'folder/x': 'old' })
  chmodSync(join(folder.cwd, 'locked'), 0o444)
  const before = namesIn(folder)
  const others = [
    { path: 'a', text: 'new' },
    { path: 'gone', text: null },
    { path: 'new/deep/c', text: 'new' },
  ]

  expect(() => saveFiles([...others, last], folder)).toThrow(words)
  expect(namesIn(folder)).toEqual(before)
  expect(['a', 'gone', 'locked'].map(folder.read)).toEqual(['old', 'old', 'old'])
})

test('a pipe is written into, and stays a pipe', async () => {
  const folder = folderWith({})
  execFileSync('mkfifo', ['pipe'], folder)
  const reader = promisify(execFile)('cat', ['pipe'], { cwd: folder.cwd })

  saveFiles([{ path: 'pipe', text: 'through' }], folder)

  expect((await reader).stdout).toBe('through')
  expect(statSync(join(folder.cwd, 'pipe')).isFIFO()).toBe(true)
})

test('a report to /dev/stdout is printed', async () => {
  const files = {
    'customizations.yaml': healthRules('return true'),
    'testdata/a.yaml': healthCase('up', '{}', true),
  }
  expect((await folderWith(files).run('test . --lcov /dev/stdout')).stdout).toContain('end_of_record')
})

test('Ctrl+C in the middle of a write ends the process after it, with every file whole', async () => {
  const folder = folderWith({
    // The signal comes when the second file's path is asked for, after the first file's copy is made.
    'main.mjs': `import { readdirSync } from 'node:fs'
      import { saveFiles } from './write-file.mjs'
      const second = { text: 'b', get path() {
        if (readdirSync('.').includes('out')) process.kill(process.pid, 'SIGINT')
        return 'out/b'
      } }
      saveFiles([{ path: 'out/a', text: 'a' }, second], { cwd: '.' })
      setTimeout(() => {}, 60_000)`,
  })
  await build({
    configFile: false,
    logLevel: 'silent',
    publicDir: false,
    build: {
      ssr: join(import.meta.dirname, 'write-file.ts'),
      outDir: folder.cwd,
      emptyOutDir: false,
      rolldownOptions: { output: { entryFileNames: 'write-file.mjs' } },
    },
  })

  expect(spawnSync(process.execPath, ['main.mjs'], { cwd: folder.cwd }).signal).toBe('SIGINT')
  expect(readdirSync(join(folder.cwd, 'out')).sort()).toEqual(['a', 'b'])
})
