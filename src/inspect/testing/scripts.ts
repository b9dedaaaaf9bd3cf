import { expect, test } from 'vitest'
import { objectOf } from '../../karmada/inputs/arguments.ts'
import { readSamples } from '../../karmada/inputs/samples.ts'
import { operationNames, operations } from '../../karmada/operations.ts'
import { runScript } from '../../karmada/run.ts'
import { targetOf } from '../../karmada/target.ts'
import { applyEdits } from '../../text/edits.ts'
import { LineIndex } from '../../text/positions.ts'
import { examine } from '../examine.ts'

export const widget = ({ metadata, ...rest } = {}) => ({
  apiVersion: 'example.io/v1',
  kind: 'Widget',
  metadata: { name: 'gadget', namespace: 'shop', ...metadata },
  spec: {},
  ...rest,
})

/** One status item for each status. */
export const clusters = (...statuses) =>
  statuses.map((status, i) => ({ clusterName: `member${i + 1}`, applied: true, health: 'Healthy', status }))

export const podTemplate = (pod = {}, container = {}) => ({
  spec: { containers: [{ name: 'main', image: 'widget:1', ...container }], ...pod },
})

/** Removes the indentation that a script has from standing in a test. */
export function dedent(text) {
  const lines = text.replace(/^\n/, '').trimEnd().split('\n')
  const indent = /^ */.exec(lines[0])[0].length
  return `${lines.map((line) => line.replace(new RegExp(`^ {0,${indent}}`), '')).join('\n')}\n`
}

/** The operation follows from the function that the script names, unless the inputs say otherwise. */
export function inspectionOf(
  text,
  { object, desired = object, observed = object, items, replicas = 3, ...rest } = {},
) {
  const script = dedent(text)
  const json = (value) => (value === undefined ? '' : JSON.stringify(value))
  return {
    operation: operationNames.find((name) => script.includes(operations[name].luaFunction)),
    script,
    samples: { desired: json(desired), observed: json(observed), status: json(items), replicas },
    ...rest,
  }
}

/** A Widget's CRD around a schema. */
const crdAround = (openAPIV3Schema) =>
  JSON.stringify({
    apiVersion: 'apiextensions.k8s.io/v1',
    kind: 'CustomResourceDefinition',
    metadata: { name: 'widgets.example.io' },
    spec: {
      group: 'example.io',
      scope: 'Namespaced',
      names: { kind: 'Widget', plural: 'widgets' },
      versions: [
        {
          name: 'v1',
          served: true,
          storage: true,
          subresources: { status: {} },
          schema: { openAPIV3Schema },
        },
      ],
    },
  })

/** The findings on one script, with one call as its sample. */
export async function inspectScript({ operation, script, samples, schema, release, source }) {
  const { args } = readSamples(operation, samples)
  const target = targetOf(objectOf(operation, args ?? {}) ?? widget())
  const { findings, notChecked } = await examine({
    draft: { name: 'widget', target, scripts: { [operation]: script }, source },
    installed: [],
    calls: args ? [{ operation, samples, args }] : [],
    objects: [],
    crd: schema ? crdAround(schema) : '',
    release,
  })
  expect(notChecked.filter(({ id }) => id === 'review-failed')).toEqual([])
  return { findings, stoppedEarly: notChecked.some(({ id }) => id === 'probes-skipped') }
}

export const run = ({ operation, script, samples }) =>
  runScript(operation, script, readSamples(operation, samples).args, { now: 0 })

export function markedText(script, { start, end }) {
  const lines = new LineIndex(script)
  return script.slice(lines.offsetAt(start), lines.offsetAt(end))
}

/**
 * Tests a script with one fault: that it gets one finding of this id, on the text `marks`, with a message that `says` this.
 * `fix` is text that its quick fix must produce; without it there must be none. The fix must leave none,
 * and the same result unless that was the fault (`mendsResult`). `corrected` is a replacement that mends it by hand.
 */
export const faultsOf = (id) => (name, script, inputs, expected) =>
  test(`${id}: ${name}`, async () => {
    const inspection = inspectionOf(script, inputs)
    const ownIn = async (each) => (await inspectScript(each)).findings.filter((finding) => finding.id === id)
    const findings = await ownIn(inspection)
    expect(findings.map(({ range }) => markedText(inspection.script, range))).toEqual([expected.marks])

    const [{ message, lesson, choices, fix = choices?.[0], provokedBy }] = findings
    if (expected.says) expect(`${message} ${lesson}`).toContain(expected.says)
    expect(message.replace(/`.*?`|\(.*\)/g, '')).not.toMatch(/[.?] [A-Z]/)
    if (message.includes('the script fails'))
      expect(run({ ...inspection, samples: provokedBy }).error).toBeDefined()
    if (expected.corrected) {
      const corrected = inspection.script.replace(...expected.corrected)
      expect(await ownIn({ ...inspection, script: corrected })).toEqual([])
    }
    if (!expected.fix) return expect(fix).toBeUndefined()

    const fixed = { ...inspection, script: applyEdits(inspection.script, fix?.edits ?? []) }
    expect(fixed.script).toContain(expected.fix)
    expect(await ownIn(fixed)).toEqual([])
    expect(run(fixed).error).toBeUndefined()
    if (expected.mendsResult) expect(run(fixed).results).toMatchObject(expected.mendsResult)
    else expect(run(fixed).results).toEqual(run(inspection).results)
  })

/** Tests that a correct script runs, and gets no warning. */
export const sound = (name, script, inputs) =>
  test(`no finding: ${name}`, async () => {
    const inspection = inspectionOf(script, inputs)

    expect(run(inspection).error).toBeUndefined()
    const { findings, stoppedEarly } = await inspectScript(inspection)
    expect([findings.filter(({ severity }) => severity !== 'info'), stoppedEarly]).toEqual([[], false])
  })
