import { expect, test } from 'vitest'
import { folderWith } from '../testing/run.ts'

const item = (name, script) => `- apiVersion: config.karmada.io/v1alpha1
  kind: ResourceInterpreterCustomization
  metadata: {name: ${name.toLowerCase()}}
  spec:
    target: {apiVersion: example.io/v1, kind: ${name}}
    customizations:
      healthInterpretation:
        luaScript: ${script}
`
const crashing = `|
          function InterpretHealth(obj)
            return obj.status.phase == "Serving"
          end`
const listOf = (...items) => `apiVersion: v1\nkind: List\nitems:\n${items.join('')}`

test('the customizations of a file are all fixed, and a shared script stays shared', async () => {
  const folder = folderWith({
    'all.yaml': listOf(item('A', `&h ${crashing}`), item('B', '*h # shared'), item('C', crashing)),
  })

  const { exit, stderr } = await folder.run('check . --fix --fail-on warning')

  expect({ exit, fixes: stderr.match(/: fixed: /g).length }).toEqual({ exit: 0, fixes: 3 })
  expect(folder.read('all.yaml').match(/obj\.status == nil|\*h # shared/g)).toEqual([
    'obj.status == nil',
    '*h # shared',
    'obj.status == nil',
  ])
})

test('a fix that would change a script that is shared is refused, and holds up no other', async () => {
  const note = '- {apiVersion: v1, kind: ConfigMap, metadata: {name: copy}, data: {script: *h}}\n'
  const folder = folderWith({ 'all.yaml': listOf(item('A', `&h ${crashing}`), note, item('C', crashing)) })

  const { stderr } = await folder.run('check . --fix')

  expect(stderr).toMatch(/: fixed: .*\n.*: not fixed: a InterpretHealth: /)
  expect(folder.read('all.yaml').match(/obj\.status == nil/g)).toHaveLength(1)
})
