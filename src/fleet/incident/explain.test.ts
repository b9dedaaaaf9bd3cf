import { readdirSync, readFileSync } from 'node:fs'
import { describe, expect, test } from 'vitest'
import { runCases } from '../../karmada/cases/run.ts'
import { clusters, deployment, overriding, placing, replacing, yamlOf } from '../../policy/testing/objects.ts'
import { exitStatus } from '../../text/verdict.ts'
import { propagate } from '../propagate.ts'
import { filesAfter } from '../testing/incident.ts'
import { draftWith, report, requestWith, template } from '../testing/widget.ts'
import { explainIncident, incidentVerdict } from './explain.ts'

const folder = new URL('../recorded/incident-ready-count-stuck/', import.meta.url)
const sample = readdirSync(folder).map((path) => ({
  path,
  text: readFileSync(new URL(path, folder), 'utf8'),
}))
const trueCause = { kind: 'fails', operation: 'AggregateStatus', clusters: ['member3'], line: 5 }

const explanationOf = async (...args) => (await explainIncident(...args)).explanations[0]
const edit = (path, from, to) =>
  sample.map((file) => (file.path === path ? { path, text: file.text.replace(from, to) } : file))
const mended = edit('customizations.yaml', '+ item.status.ready', '+ (item.status.ready or 0)')

describe('a recorded incident', () => {
  test('has its true cause, and no other', async () => {
    expect(await explanationOf(sample)).toMatchObject({
      causes: [{ ...trueCause, file: { path: 'customizations.yaml', line: 33 } }],
      notChecked: [],
    })
  })

  test.each([
    ['with nothing between them', ''],
    ['with the prompts between them', '$ kubectl get it -o yaml\n'],
    ['as documents, with CRLF', '---\n', '\r\n'],
  ])('reads the same when pasted backwards %s', async (_, between, ending = '\n') => {
    const text = sample
      .toReversed()
      .map((file) => between + file.text)
      .join('')
      .replaceAll('\n', ending)

    const { causes } = await explanationOf([{ path: 'all', text }])

    expect(causes).toMatchObject([trueCause])
    expect(text.split('\n')[causes[0].file.line - 1]).toContain('ready + item.status.ready')
  })

  test('reads the same when each file is pasted further in than the last', async () => {
    const text = sample.map((file, index) => file.text.replace(/^(?=.)/gm, '  '.repeat(index))).join('\n')

    const { explanations, errors } = await explainIncident([{ path: 'all', text }])

    expect(errors).toEqual([])
    expect(explanations).toMatchObject([{ causes: [trueCause] }])
  })

  test('is found behind any number of sound templates, or the run says that it did not finish', async () => {
    const sound = yamlOf(Array.from({ length: 60 }, (_, n) => deployment(1, {}, { name: `web${n}` })))
    const files = [{ path: 'sound', text: sound }, ...sample]

    expect((await explanationOf(files)).causes).toMatchObject([trueCause])
    const cutShort = await explainIncident(files, { totalSteps: 5000 })
    expect(exitStatus(incidentVerdict(cutShort, cutShort.explanations))).toBe(2)
  })

  test.each(['binding', 'works', 'member'])(
    'is explained from the customizations and %s alone',
    async (part) => {
      const { causes, notChecked } = await explanationOf(
        sample.filter(({ path }) => path.startsWith('custom') || path.startsWith(part)),
      )

      expect(causes).toMatchObject([trueCause])
      expect(notChecked.map(({ id }) => id)).toContain('no-template')
    },
  )

  test('is not called sound without its customization', async () => {
    const explanation = await explanationOf(sample.filter(({ path }) => !path.startsWith('custom')))

    expect(explanation).toMatchObject({ causes: [], notChecked: [{ id: 'no-customization' }] })
  })

  test('keeps the failing call as a case, which passes once the script is mended', async () => {
    const { explanations, customizations } = await explainIncident(sample)
    const [fixed] = (await explainIncident(mended)).customizations
    const cases = [explanations[0].causes[0].testCase]

    expect(runCases(cases, customizations[0]).verdicts).toMatchObject([{ status: 'error' }])
    expect(runCases(cases, fixed).verdicts).toMatchObject([{ status: 'passed' }])
  })

  test('says that the failure is gone once the editor’s script is mended, and shows the recovered status', async () => {
    const [edited] = (await explainIncident(mended)).customizations

    const { causes, mended: gone, moment, recovered } = await explanationOf(sample, { edited })

    expect(causes).toEqual([])
    expect(gone).toEqual([expect.stringContaining('AggregateStatus fails for member3')])
    expect([moment, recovered].map(({ template }) => template.status.ready)).toEqual([6, 4])
  })

  test('names a Work that is not applied, and an unreadable file', async () => {
    const files = edit(
      'works.yaml',
      /message: Manifest has.*\n(.*\n) {6}status: "True"/,
      'message: quota\n$1      status: "False"',
    )

    const { explanations, errors } = await explainIncident([
      ...files,
      { path: 'cut.yaml', text: 'a: 1\nb: [' },
    ])

    expect(explanations[0].causes).toMatchObject([
      trueCause,
      { kind: 'not-applied', clusters: ['member1'], effect: 'quota' },
    ])
    expect(errors).toMatchObject([{ path: 'cut.yaml', range: { start: { line: 2 } } }])
  })

  test('passes over the Works of other templates', async () => {
    const other = sample.find(({ path }) => path === 'works.yaml').text.replaceAll('name: cart', 'name: till')

    expect((await explainIncident([{ path: 'more', text: other }, ...sample])).explanations).toHaveLength(1)
  })
})

describe('an incident made with propagate', () => {
  const settled = [report('member1', { readyReplicas: 5 }), report('member2', { readyReplicas: 2 })]
  const scaled = [...settled, { editTemplate: { spec: { replicas: 12 } } }]
  const explained = async (request) =>
    explanationOf(filesAfter(request, (await propagate(request)).snapshots.at(-1)))

  test('has no cause when the scripts are sound', async () => {
    expect((await explained(requestWith({}, scaled))).causes).toEqual([])
  })

  test('a stale status behind a failing ReflectStatus', async () => {
    const InterpretStatus = `function ReflectStatus(obj)
      if obj.status == nil then return {} end
      return { readyReplicas = obj.status.readyReplicas + 0 }
    end`

    const { causes } = await explained(
      requestWith({ InterpretStatus }, [...settled, report('member2', { phase: 'Dead' })]),
    )

    expect(causes).toMatchObject([
      { kind: 'fails', operation: 'InterpretStatus', clusters: ['member2'], line: 3 },
    ])
    expect(causes[0].effect).toContain('Healthy')
  })

  test('a Retain that undoes scaling, with a case that expects the new count', async () => {
    const Retain =
      'function Retain(desired, observed)\n  desired.spec.replicas = observed.spec.replicas\n  return desired\nend'

    const { causes } = await explained(requestWith({ Retain }, scaled))

    expect(causes).toMatchObject([
      { kind: 'undone', operation: 'Retain', clusters: ['member1', 'member2'], line: 2 },
    ])
    const verdictOf = (script) =>
      runCases([causes[0].testCase], draftWith({ Retain: script })).verdicts[0].status
    expect([Retain, 'function Retain(desired) return desired end'].map(verdictOf)).toEqual([
      'differs',
      'passed',
    ])
  })

  test('a Retain that keeps the count of an object that opts in is only a note', async () => {
    const Retain = `function Retain(desired, observed)
      if desired.metadata.labels.autoscaled then desired.spec.replicas = observed.spec.replicas end
      return desired
    end`
    const labelled = JSON.stringify({
      ...template,
      metadata: { ...template.metadata, labels: { autoscaled: 'yes' } },
    })

    expect(await explained({ ...requestWith({ Retain }, scaled), template: labelled })).toMatchObject({
      causes: [],
      notes: [expect.stringContaining('spec.replicas')],
    })
  })

  test('a timestamp from the clock is no difference', async () => {
    const InterpretStatus = 'function ReflectStatus(obj) return { at = os.time() } end'
    const request = requestWith({ InterpretStatus })
    const snapshot = (await propagate(request)).snapshots[0]
    for (const { status } of snapshot.binding.aggregatedStatus) status.at -= 600

    expect((await explanationOf(filesAfter(request, snapshot))).causes).toEqual([])
  })

  test('a missing ReviseReplica', async () => {
    expect((await explained(requestWith({ ReviseReplica: '' }))).causes).toMatchObject([
      { kind: 'wrong-count' },
    ])
  })
})

describe('a cause in a policy or on the binding', () => {
  const written = (name) =>
    readFileSync(new URL(`../testing/incidents/${name}.yaml`, import.meta.url), 'utf8')
  const causesIn = async (...texts) =>
    (await explanationOf(texts.map((text, index) => ({ path: `${index}.yaml`, text })))).causes
  const web = deployment(4, {}, { uid: 'u1' })
  const scheduled = (spec) =>
    yamlOf(web, {
      apiVersion: 'work.karmada.io/v1alpha2',
      kind: 'ResourceBinding',
      spec: {
        resource: { apiVersion: 'apps/v1', kind: 'Deployment', ...web.metadata },
        replicas: 4,
        clusters: [{ name: 'a', replicas: 4 }],
        ...spec,
      },
    })

  test.each([
    ['not-scheduled', written('not-scheduled'), 'did not have the API resource'],
    ['not-divided', written('never-divided'), 'gets the whole `spec.replicas`'],
    ['unclaimed', yamlOf(web), 'lacks the label'],
    ['unclaimed', yamlOf(web, placing({ ...web, apiVersion: 'apps/v2' })), 'apps/v2'],
    [
      'not-scheduled',
      yamlOf(web, placing(web, { clusterAffinity: { clusterNames: ['z'] } }), clusters),
      'a: it is not among',
    ],
    ['not-scheduled', scheduled({ clusters: [], schedulerName: 'mine' }), '`mine`'],
    ['suspended', scheduled({ suspension: { dispatching: true } }), 'suspension'],
    [
      'override-fails',
      `${scheduled()}---\n${yamlOf(overriding(web, replacing('/spec/colour', 1)))}`,
      '/spec/colour',
    ],
    [
      'wrong-count',
      `${scheduled()}---\n${yamlOf(overriding(web, replacing('/spec/replicas', 1)))}`,
      'assigned 4',
    ],
  ])('%s %#', async (kind, text, part) => {
    expect((await causesIn(text))[0]).toMatchObject({ kind, effect: expect.stringContaining(part) })
  })

  test('a kind without replicas is not blamed for being copied', async () => {
    expect(
      await causesIn(written('never-divided').replaceAll('spec: {replicas: 4}', 'spec: {port: 80}')),
    ).toEqual([])
  })
})
