import { expect, test } from 'vitest'
import { readDocuments } from '../../kube/documents.ts'
import {
  clusters,
  deployment,
  divided,
  overriding,
  placing,
  replacing,
  secret,
  yamlOf,
} from '../../policy/testing/objects.ts'
import { folderWith, rulepad } from '../testing/run.ts'

const web = deployment(3, {}, { uid: 'u' })
const files = {
  'web.yaml': yamlOf(web),
  'policies.yaml': yamlOf(
    placing(web, divided({ a: 2, b: 1 })),
    overriding(web, replacing('/spec/template/spec/containers/0/image', 'edge/web:1'), {
      clusterNames: ['b'],
    }),
  ),
  'clusters.yaml': yamlOf(clusters),
}

test('render says what each member gets, and who changed each field', async () => {
  expect(await rulepad('render .', files)).toEqual({
    stdout: `Deployment/shop/web: claimed by PropagationPolicy/shop/place
  a: 2 replicas
    spec.replicas: 3 -> 2, by Karmada’s built-in ReviseReplica
  b: 1 replica
    spec.replicas: 3 -> 1, by Karmada’s built-in ReviseReplica
    spec.template.spec.containers[0].image: "shop/web:1" -> "edge/web:1", by OverridePolicy/shop/tweak overrideRules[0].overriders.plaintext[0] (policies.yaml:39)
  c: left out, since its share is 0
1 template, 3 clusters. No problems found.
`,
    stderr: '',
    exit: 0,
  })
})

test('--cluster prints only manifests, also from standard input', async () => {
  const { stdout, exit } = await rulepad('render - --cluster a', {}, Object.values(files).join('---\n'))

  expect(readDocuments(stdout).documents.map(({ value }) => value)).toEqual([deployment(2)])
  expect(exit).toBe(0)
})

test('--out replaces its own files, does not read them back, and leaves any other alone', async () => {
  const folder = folderWith(files)
  await folder.run('render . --out out')
  folder.write('policies.yaml', yamlOf(placing(web, divided({ c: 1 }))))

  expect((await folder.run('render . --out out')).stdout).toBe('1 template, 3 clusters. No problems found.\n')
  expect(folder.read('out/a.yaml')).not.toContain('Deployment')
  expect(folder.read('out/c.yaml')).toContain('replicas: 3')

  folder.write('out/b.yaml', '# mine\n')
  expect(await folder.run('render . --out out')).toMatchObject({
    stderr: expect.stringContaining('nothing was written'),
    exit: 1,
  })
  expect(folder.read('out/b.yaml')).toBe('# mine\n')
})

test('manifests that could not all be worked out end in exit status 2', async () => {
  const byRoom = {
    clusterAffinity: { clusterNames: ['a'] },
    replicaScheduling: { replicaDivisionPreference: 'Aggregated' },
  }

  expect(
    await rulepad('render . --cluster a', { 'all.yaml': yamlOf(web, placing(web, byRoom)) }),
  ).toMatchObject({
    stdout: '',
    stderr: expect.stringContaining('get clusters -o yaml'),
    exit: 2,
  })
})

test('a kustomization among the files is said not to have been applied', async () => {
  const { stdout } = await rulepad('render .', {
    ...files,
    'kustomization.yaml': 'kind: Kustomization\nnamespace: live\n',
  })

  expect(stdout).toContain('Not checked: kustomization.yaml was not applied')
})

test('the report shows no value of a Secret', async () => {
  const login = secret('first-word')
  const all = yamlOf(
    login,
    placing(login),
    overriding(login, replacing('/data', { password: 'second-word', user: 'third-word' })),
    clusters,
  )

  const { stdout } = await rulepad('render .', { 'all.yaml': all })

  expect(stdout).toContain('data.password: "(hidden)" -> "(hidden)"')
  expect(stdout + (await rulepad('render . --format json', { 'all.yaml': all })).stdout).not.toContain(
    '-word',
  )
})

test.each([
  ['render . --cluster z', {}, 'only a, b and c'],
  ['render .', { 'web.yaml': yamlOf({ ...web, metadata: { namespace: 'shop' } }) }, 'no `metadata.name`'],
  ['render .', { 'cut.yaml': 'kind: [' }, 'cut.yaml:1:'],
  [
    'render .',
    { 'policies.yaml': yamlOf(placing(web, { clusterAffinty: {} })) },
    'Did you mean `clusterAffinity`',
  ],
])('%s fails, and says why: %#', async (args, more, part) => {
  const { stdout, stderr, exit } = await rulepad(args, { ...files, ...more })

  expect(stdout + stderr).toContain(part)
  expect(exit).toBe(1)
})
