// Checks the workflow file of the manual with actionlint, which comes from conda-forge unless it is installed.
import { spawnSync } from 'node:child_process'
import { existsSync, readFileSync } from 'node:fs'
import path from 'node:path'
import { cache, run } from './browser/tools.mjs'

function actionlint() {
  if (spawnSync('actionlint', ['--version']).status === 0) return 'actionlint'
  const prefix = path.join(cache, 'actionlint')
  const program = path.join(prefix, 'bin/actionlint')
  if (!existsSync(program))
    run('install actionlint', [
      'micromamba',
      'create',
      '--yes',
      '--prefix',
      prefix,
      '--channel',
      'conda-forge',
      'actionlint',
    ])
  return program
}

/** Returns the number of failures. */
export function checkWorkflow() {
  const manual = readFileSync(new URL('../../docs/cli.md', import.meta.url), 'utf8')
  const [, workflow] = /^```yaml\n(name: Rulepad\n[\s\S]*?)^```/m.exec(manual)
  const program = actionlint()
  const lint = (input) => spawnSync(program, ['-'], { input, encoding: 'utf8' })
  const { status, stdout, stderr } = lint(workflow)
  const noticesFaults = lint(workflow.replace('runs-on', 'runs-in')).status === 1
  console.log(status === 0 ? 'actionlint accepts the workflow of docs/cli.md.' : `${stdout}${stderr}`)
  return status === 0 && noticesFaults ? 0 : 1
}
