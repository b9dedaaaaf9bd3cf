import { expect, test } from 'vitest'
import {
  clusters,
  counting,
  deployment,
  divided,
  placing,
  scripted,
  secret,
  widget,
  yamlOf,
} from '../../policy/testing/objects.ts'
import { rulepad } from '../testing/run.ts'

const diffOf = (before, after, flags = '') =>
  rulepad(`diff old new${flags}`, {
    'old/all.yaml': yamlOf(before, clusters),
    'new/all.yaml': yamlOf(after, clusters),
  })

const web = deployment(3, {}, { uid: 'u' })

test('diff compares a repository that has only templates and policies', async () => {
  const [before, after] = [{ a: 2, b: 1 }, { a: 1 }].map((weights) => [web, placing(web, divided(weights))])

  expect(await diffOf(before, after)).toEqual({
    stdout: `Deployment/shop/web
  a: changed
    spec.replicas: 2 -> 3
  b: no longer sent. It is left out: its share is 0.
Member manifests: 2 changes.
`,
    stderr: '',
    exit: 1,
  })
  expect(await diffOf(before, before)).toMatchObject({ stdout: 'Member manifests: no change.\n', exit: 0 })
})

test.each(['text', 'markdown', 'json'])(
  '%s covers scripts and manifests at once, without a Secret’s values',
  async (format) => {
    const version = (count, password) => [
      { ...widget, spec: { replicas: 3 } },
      secret(password),
      placing(widget, divided()),
      placing(secret(''), {}, {}, 'logins'),
      scripted(widget, {
        ...counting,
        replicaRevision: `function ReviseReplica(obj, n) obj.spec.replicas = ${count} return obj end`,
      }),
    ]

    const { stdout, exit } = await diffOf(
      version('n', 'hunter-one'),
      version('n + 1', 'hunter-two'),
      ` --format ${format}`,
    )

    for (const part of ['ReviseReplica', 'Widget/shop/web', 'data.password']) expect(stdout).toContain(part)
    expect(stdout).not.toContain('hunter')
    expect(exit).toBe(1)
  },
)
