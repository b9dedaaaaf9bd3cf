import { expect, test } from 'vitest'
import { readSamples } from '../../karmada/inputs/samples.ts'
import { operationNames, operations } from '../../karmada/operations.ts'
import { runScript } from '../../karmada/run.ts'
import { applyEdits } from '../../text/edits.ts'
import { LineIndex } from '../../text/positions.ts'
import { inspectScript } from '../inspect-script.ts'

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

export const run = ({ operation, script, samples }) =>
  runScript(operation, script, readSamples(operation, samples).args, { now: 0 })

export function markedText(script, { start, end }) {
  const lines = new LineIndex(script)
  return script.slice(lines.offsetAt(start), lines.offsetAt(end))
}

/**
 * Tests a script with one fault: that it gets one finding, on the text `marks`, with a message that `says` this.
 * `fix` is text that its quick fix must produce; without it there must be none. The fix must leave no finding,
 * and the same result unless that was the fault (`mendsResult`). `corrected` is a replacement that mends it by hand.
 */
export const faultsOf = (id) => (name, script, inputs, expected) =>
  test(`${id}: ${name}`, () => {
    const inspection = inspectionOf(script, inputs)
    const { findings } = inspectScript(inspection)
    const seen = findings.map((each) => [each.id, markedText(inspection.script, each.range)])
    expect(seen).toEqual([[id, expected.marks]])

    const [{ message, lesson, fix, provokedBy }] = findings
    if (expected.says) expect(`${message} ${lesson}`).toContain(expected.says)
    expect(message.replace(/`.*?`|\(.*\)/g, '')).not.toMatch(/[.?] [A-Z]/)
    if (message.includes('the script fails'))
      expect(run({ ...inspection, samples: provokedBy }).error).toBeDefined()
    if (expected.corrected) {
      const corrected = inspection.script.replace(...expected.corrected)
      expect(inspectScript({ ...inspection, script: corrected }).findings).toEqual([])
    }
    if (!expected.fix) return expect(fix).toBeUndefined()

    const fixed = { ...inspection, script: applyEdits(inspection.script, fix?.edits ?? []) }
    expect(fixed.script).toContain(expected.fix)
    expect(inspectScript(fixed).findings).toEqual([])
    expect(run(fixed).error).toBeUndefined()
    if (expected.mendsResult) expect(run(fixed).results).toMatchObject(expected.mendsResult)
    else expect(run(fixed).results).toEqual(run(inspection).results)
  })

/** Tests that a correct script runs, and gets no finding. */
export const sound = (name, script, inputs) =>
  test(`no finding: ${name}`, () => {
    const inspection = inspectionOf(script, inputs)

    expect(run(inspection).error).toBeUndefined()
    expect(inspectScript(inspection)).toEqual({ findings: [], stoppedEarly: false })
  })
