import { expect, test } from 'vitest'
import { folderWith } from './testing/run.ts'

const runner = (name, phase) => `apiVersion: example.io/v1
kind: Runner
metadata: {name: ${name}, namespace: ci, generation: 2}
spec: {replicas: 4, tokenSecretRef: {name: token}}
status:
  observedGeneration: 2
  phase: ${phase}
  readyReplicas: 4
  conditions: [{type: Available, status: "True"}]
`

test('it writes a folder whose cases pass and which draws no warning, and never overwrites it', async () => {
  const { run, read, write } = folderWith({
    'a.yaml': runner('a', 'Running'),
    'b.yaml': runner('b', 'Failed'),
  })
  const file = 'rules/example.io/v1/Runner/customizations.yaml'

  const written = await run('scaffold a.yaml b.yaml --out rules')

  expect(written).toMatchObject({ exit: 0, stdout: expect.stringContaining('`b` is not healthy') })
  expect(read(file)).toContain('function InterpretHealth')
  expect(await run('test rules')).toMatchObject({ exit: 0 })
  expect((await run('check rules')).stdout).not.toMatch(/: (warning|error)/)

  write(file, '# edited\n')
  expect(await run('scaffold a.yaml --out rules')).toMatchObject({
    exit: 1,
    stderr: expect.stringContaining('exists'),
  })
  expect(read(file)).toBe('# edited\n')
})

test('it asks first about an object that it calls unhealthy, and takes the answer by its id', async () => {
  const { run, read } = folderWith({ 'a.yaml': runner('a', 'Failed') })

  const { stdout } = await run('scaffold a.yaml --dry-run')
  const [mark] = /object:\S+=healthy/.exec(stdout)
  const chosen = await run(`scaffold a.yaml --choose ${mark} --choose divide=spec.replicas`)

  expect(stdout).toMatch(/^The draft calls `a` unhealthy/)
  expect(chosen.stdout).toContain('Your object `a` is healthy')
  expect(read('example.io/v1/Runner/customizations.yaml')).toContain('function ReviseReplica')
})

test.each([
  ['scaffold', /Name a file/],
  ['scaffold a.yaml --choose divde=none', /no decision "divde". Did you mean "divide"/],
  ['scaffold a.yaml --choose divide=all', /Use one of: none, spec.replicas/],
  ['scaffold a.yaml --choose divide', /ID=OPTION/],
  ['scaffold a.yaml bad.yaml', /bad.yaml:1/],
  ['scaffold map.yaml', /nothing to write for ConfigMap/],
])('%s names what is wrong', async (args, message) => {
  const files = {
    'a.yaml': runner('a', 'Running'),
    'bad.yaml': 'a: [',
    'map.yaml': 'apiVersion: v1\nkind: ConfigMap\n',
  }
  expect(await folderWith(files).run(args)).toMatchObject({ exit: 1, stderr: expect.stringMatching(message) })
})
