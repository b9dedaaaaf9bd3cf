import { readFileSync } from 'node:fs'
import { expect, test } from 'vitest'
import { listed } from '../text/words.ts'
import { behaviours } from './behaviours.ts'
import { interpret } from './interpret.ts'
import { operationNames, operations } from './operations.ts'
import { has, readRelease, releaseRows, releases } from './releases.ts'
import { requestOf } from './testing/recorded.ts'

const read = (path) => readFileSync(new URL(path, import.meta.url), 'utf8')

test.each([
  ['1.12', '1.12'],
  [' v1.12.3 ', '1.12.3'],
  ['v1.19.0-rc.0', '1.19.0'],
  ['v1.17.5-12-gabcdef0', '1.17.5'],
  ['1.3', undefined],
  ['1.12.x', undefined],
  [1.12, undefined],
])('the release %j is read as %j', (given, release) => {
  expect(readRelease(given)).toEqual(release ? { release } : { error: expect.stringContaining('"1.4"') })
})

test('a behaviour arrives with its release, or with a patch of an older one', () => {
  const having = ['1.8.4', '1.8.5', '1.8', '1.10.1', '1.11.0', undefined].map((each) =>
    has(each, 'completionsCapJob'),
  )
  expect(having).toEqual([false, true, true, false, true, true])
})

test('an operation is not answered before the release that brought it', async () => {
  const on = (release) =>
    interpret(
      requestOf({
        operation: 'InterpretComponent',
        script: 'function GetComponents() return {} end',
        release,
      }),
    )
  expect(await on('1.14')).toMatchObject({
    stage: 'run',
    hint: expect.stringContaining('needs Karmada 1.15'),
  })
  expect(await on('1.15')).toMatchObject({ results: { components: [] } })
})

function changesIn(release) {
  const comments = [...read('./behaviours.ts').matchAll(/\/\*\* (.+) \*\/\n +(\w+):/g)]
  const described = Object.entries(behaviours).flatMap(([name, since]) => {
    const [first, ...patches] = since.split(' ')
    const [, comment] = comments.find((found) => found[2] === name)
    return first === release
      ? [comment.replace(/\.$/, patches.length ? ` (also in ${listed(patches)}).` : '.')]
      : []
  })
  if (release === releases.at(-1)) return ['Lua customizations exist.']
  const added = operationNames.filter((operation) => operations[operation].since === release)
  return [...added.map((operation) => `${operation} exists.`), ...described]
}

test('the manual says what the table of behaviours says', async () => {
  const [introduction] = /^[\s\S]*?-->\n/.exec(read('../../docs/chain.md'))
  const recorded = releaseRows.flatMap(({ release, recordedFrom }) =>
    recordedFrom ? `${release} (${recordedFrom})` : [],
  )
  const rows = releases.flatMap((release) => changesIn(release).map((change) => `| ${release} | ${change} |`))

  await expect(`${introduction}
The answers of scripts were recorded from builds of ${listed(recorded)}. Built-in rules, the fleet and policies were recorded from the newest only. Everything else in this table was read from Karmada's history, and was not run.

| From | What changed |
| --- | --- |
${rows.join('\n')}
`).toMatchFileSnapshot('../../docs/chain.md')
})
