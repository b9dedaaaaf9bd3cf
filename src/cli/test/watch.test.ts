import { renameSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test, vi } from 'vitest'
import { folderWith, healthCase, healthRules } from '../testing/run.ts'

test.each(['rules', 'rules/customizations.yaml'])(
  '`test %s --watch` sees a linked file change, also after an editor has replaced it',
  async (path) => {
    const folder = folderWith({
      'elsewhere/real.yaml': healthRules('return true'),
      'rules/customizations.yaml': { link: '../elsewhere/real.yaml' },
      'rules/testdata/a.yaml': healthCase('up', '{}', true),
    })
    let stdout = ''
    const shows = (summary) => vi.waitFor(() => expect(stdout.endsWith(summary)).toBe(true), 10_000)
    void folder.run(`test ${path} --watch`, '', { stdout: { write: (text) => (stdout += text) } })
    await shows('1 passed, 0 failed\n')

    folder.write('elsewhere/next', healthRules('return false'))
    renameSync(join(folder.cwd, 'elsewhere/next'), join(folder.cwd, 'elsewhere/real.yaml'))
    await shows('0 passed, 1 failed\n')
    folder.write('elsewhere/real.yaml', healthRules('return 1 == 1'))
    await shows('1 passed, 0 failed\n')
    folder.write('rules/testdata/b.yaml', healthCase('more', '{}', true))
    await shows('2 passed, 0 failed\n')
  },
)
