import { describe, expect, test } from 'vitest'
import { createKarmadaVm, runScript } from './run.ts'

const head = { apiVersion: 'example.io/v1', kind: 'Widget' }
const reflect = (body, spec = {}, options = undefined) =>
  runScript(
    'InterpretStatus',
    `function ReflectStatus(obj)\n${body}\nend`,
    { observed: { ...head, spec } },
    options,
  )
const revise = (body, spec) =>
  runScript('ReviseReplica', `function ReviseReplica(obj)\n${body}\nreturn obj\nend`, {
    desired: { ...head, spec },
  })
const withKube = (body) => reflect(`local kube = require("kube")\n${body}`)

describe('what Karmada drops without a word', () => {
  test('an unknown key comes with the keys that its type has', () => {
    const script = `function GetComponents(obj)
      return {{name = "a", replicaRequirements = {nodeClaim = {selector = {disk = "ssd"}}}}}
    end`

    expect(runScript('InterpretComponent', script, { desired: head }).dropped).toEqual([
      {
        kind: 'unknown-key',
        from: 'components',
        line: 2,
        path: [0, 'replicaRequirements', 'nodeClaim', 'selector'],
        known: ['hardNodeAffinity', 'nodeSelector', 'tolerations'],
      },
    ])
  })

  test('a new empty table is reported, and one from the input is kept', () => {
    const run = revise('obj.spec.volumes[2] = {name = "b", hostPath = {}}', { volumes: [{ emptyDir: {} }] })

    expect(run.results.revised.spec).toEqual({ volumes: [{ emptyDir: {} }, { name: 'b' }] })
    expect(run.dropped).toMatchObject([{ kind: 'empty-table', path: ['spec', 'volumes', 1, 'hostPath'] }])
  })

  test('a pod spec passed in place of a template is reported once, at the call', () => {
    const run = withKube(
      'for i = 1, 3 do kube.accuratePodRequirements({containers = {{name = "a"}}}) end return {}',
    )

    expect(run.dropped).toMatchObject([
      { from: 'kube.accuratePodRequirements', line: 3, path: ['containers'], known: ['metadata', 'spec'] },
    ])
  })

  test.each([
    ['nil', '{serviceAccountName = "a"}', { line: 3 }],
    ['"default"', '{serviceAccountName = "a"}', undefined],
    ['nil', '{hostname = "a"}', undefined],
  ])('the fallback to the default namespace, given %s and %s', (namespace, spec, expected) => {
    const run = withKube(`return kube.getPodDependencies({spec = ${spec}}, ${namespace}) or {}`)

    expect(run.defaultNamespace).toEqual(expected)
  })
})

describe('errors', () => {
  test.each([
    ['return (', 'syntax'],
    ['end ReflectStatus = nil do', 'entry'],
    ['error("no")', 'raised'],
    ['return 1', 'rejected'],
  ])('%s fails at the stage %s', (body, stage) => {
    expect(reflect(body).error.stage).toBe(stage)
  })

  test('a rejected value is placed on the return that ran, with the path of the fault', () => {
    const { error } = reflect('if obj.spec then\n  return {ports = {[80] = "web"}}\nend\nreturn {}')

    expect(error).toMatchObject({ line: 3, hint: '`ports` has the key 80 where a list needs 1.' })
  })

  test('a function that reaches its end is rejected on one of its own lines', () => {
    const { error } = runScript('InterpretHealth', '\n\nfunction InterpretHealth(obj) end', {
      observed: head,
    })

    expect(error).toMatchObject({ stage: 'rejected', line: 3 })
  })

  test.each([
    [
      '{spec = {containers = {{ports = {{containerPort = "80"}}}}}}',
      'spec.containers[0].ports[0].containerPort',
    ],
    ['{spec = {containers = {{livenessProbe = {httpGet = {port = true}}}}}}', 'httpGet.port'],
    ['{spec = {volumes = {{emptyDir = {sizeLimit = "1GB"}}}}}', 'emptyDir.sizeLimit'],
    ['{spec = {ephemeralContainers = {{tty = "yes"}}}}', 'ephemeralContainers[0].tty'],
    ['{metadata = {creationTimestamp = "yesterday"}}', 'metadata.creationTimestamp'],
  ])('kube refuses the template %s and says where', (template, place) => {
    expect(withKube(`return kube.accuratePodRequirements(${template})`).error.message).toContain(`${place}\``)
  })

  test('a bad quantity is reported even after a value of the wrong type, as in Go', () => {
    const script = 'function GetReplicas() return 1, {namespace = 1, resourceRequest = {cpu = "x"}} end'

    expect(runScript('InterpretReplica', script, { desired: head }).error.message).toMatch(
      /quantities must match/,
    )
  })

  test("an object without a kind is quoted as Go's JSON", () => {
    const { error } = revise('obj = {["10"] = "a<b", ["9"] = 1}', {})

    expect(error.message).toContain(String.raw`'{"10":"a\u003cb","9":1}'`)
  })
})

describe('empty tables under keys that Karmada does not escape', () => {
  test.each(['GET|POST', 'a\\b'])('an empty map under %s becomes a list', (key) => {
    expect(revise('', { [key]: {} }).results.revised.spec).toEqual({ [key]: [] })
  })

  test('one cannot be deleted from the empty key of the root', () => {
    expect(reflect('return {[""] = {}}').error.message).toMatch(/path cannot be empty$/)
  })
})

describe('options', () => {
  const firstKey = 'return {first = next(obj.spec)}'

  test.each([
    ['ascending', 'a'],
    ['descending', 'c'],
  ])('input keys come in %s order', (keyOrder, first) => {
    expect(reflect(firstKey, { b: 1, c: 1, a: 1 }, { keyOrder }).results.status).toEqual({ first })
  })

  test('the clock can be frozen', () => {
    expect(reflect('return {os.time()}', {}, { now: 86_400_000 }).results.status).toEqual([86_400])
  })

  test('a shared VM keeps globals, but not the notes of an earlier run', () => {
    const vm = createKarmadaVm()
    reflect('calls = 1 require("kube").accuratePodRequirements({pod = 1}) return {}', {}, { vm })

    expect(reflect('return {calls}', {}, { vm })).toMatchObject({ results: { status: [1] }, dropped: [] })
    expect(reflect('return {calls}').results.status).toEqual({})
  })

  test('reads name their input and line, absent keys included', () => {
    const script =
      'function AggregateStatus(obj, items)\n  obj.status = items[1].status.ready\n  return obj\nend'
    const args = { desired: head, items: [{ clusterName: 'east', status: { other: 1 } }] }

    const { reads } = runScript('AggregateStatus', script, args, { recordReads: true })

    expect(reads).toContainEqual({ input: 'status', path: [0, 'status', 'ready'], line: 2 })
  })

  test('a trace tells which lines ran', () => {
    const { trace } = reflect('if obj.status then\n  return {1}\nend\nreturn {2}', {}, { trace: true })

    expect(trace.runnable.filter((line) => !trace.ran.includes(line))).toEqual([3])
  })
})

describe('limits', () => {
  test.each([
    ['local t = {1} for i = 1, 50000 do t = {t} end return t', /200 levels/],
    ['local s, t = "x", {} for i = 1, 20 do s = s .. s end for i = 1, 40 do t[i] = s end return t', /32 MiB/],
  ])('%s is refused', (body, message) => {
    expect(reflect(body, {}).error.message).toMatch(message)
  })

  test('a huge object is not quoted whole in a message', () => {
    const { error } = revise('obj.kind = nil', { text: '<'.repeat(2 ** 20) })

    expect(error.message).toMatch(/^json unmarshal obj failed: Object 'Kind' is missing.*…'$/)
    expect(error.message.length).toBeLessThan(30_000)
  })

  test('every empty table is deleted, though only the first thousand are reported', () => {
    const run = reflect('local t = {} for i = 1, 1500 do t[i] = {} end return {list = t}')

    expect(run.results.status).toEqual({ list: [] })
    expect(run.dropped).toHaveLength(1000)
  })

  test('the work of a kube call counts against the deadline', () => {
    const spec = { containers: Array.from({ length: 1000 }, () => ({ name: 'a' })) }

    const { error } = reflect('return require("kube").accuratePodRequirements(obj) or {}', spec, {
      maxSteps: 5000,
    })

    expect(error).toMatchObject({ timedOut: true, line: 2 })
  })
})

test.each([
  ['{ [2] = 1 }', 'hole'],
  ['{ 1, a = 1 }', 'mixed-keys'],
  ['{ a = obj, b = obj }', 'shared-table'],
  ['nil', 'nil'],
  ['true', 'type'],
  ['{ a = print }', 'field'],
])('a status of %s is rejected as %s', (value, rejection) => {
  const script = `function ReflectStatus(obj) return ${value} end`
  expect(runScript('InterpretStatus', script, { observed: { kind: 'Widget' } }).error).toMatchObject({
    stage: 'rejected',
    rejection,
  })
})
