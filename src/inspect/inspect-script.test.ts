import { describe, expect, test } from 'vitest'
import { readSamples } from '../karmada/inputs/samples.ts'
import { applyEdits } from '../text/edits.ts'
import { silence } from './silence.ts'
import { clusters, inspectionOf, widget } from './testing/scripts.ts'

const serving = { object: widget({ status: { phase: 'Serving', ready: 1 } }) }
const idsOf = (inspection) => inspectScript(inspection).findings.map(({ id }) => id)
const unguarded = 'function InterpretHealth(obj)\n  return obj.status.phase == "Serving"\nend'

describe('silencing', () => {
  const twoFaults = (above, after = '') =>
    inspectionOf(
      `function InterpretHealth(obj)\n${above}\n  return obj.status.ready > 0${after}\nend`,
      serving,
    )

  test('the edit adds a comment that silences that finding alone', () => {
    const inspection = twoFaults('')
    const finding = inspectScript(inspection).findings.find(({ id }) => id === 'status-missing')
    const script = applyEdits(inspection.script, silence(inspection.script, finding).edits)

    expect(script).toContain('\n  -- rulepad:ignore status-missing\n  return')
    expect(idsOf({ ...inspection, script })).toEqual(['optional-field-missing'])
  })

  test.each([
    [
      'after the code, with a reason',
      '',
      ' -- rulepad:ignore status-missing, optional-field-missing always set',
    ],
    ['stacked', '-- rulepad:ignore status-missing\n--rulepad:ignore optional-field-missing\n-- a note', ''],
  ])('comments may stand %s', (_, above, after) => {
    expect(idsOf(twoFaults(above, after))).toEqual([])
  })

  test.each([
    ['after the line above', 'local n = 1 -- rulepad:ignore status-missing'],
    ['above other code', '-- rulepad:ignore status-missing\nlocal n = 1'],
    ['in a string', 'local text = "-- rulepad:ignore status-missing"'],
  ])('a comment %s silences nothing here', (_, above) => {
    expect(idsOf(twoFaults(above))).toContain('status-missing')
  })
})

describe('provoking inputs', () => {
  const aggregator = (loop) =>
    inspectionOf(`function AggregateStatus(obj, items)\n  ${loop}\n  return obj\nend`, {
      object: widget(),
      items: clusters({ ready: 1 }),
    })
  const provokingItems = (inspection) =>
    readSamples('AggregateStatus', inspectScript(inspection).findings[0].provokedBy).args.items

  test('nil items and an empty list read back as what they are', () => {
    expect(provokingItems(aggregator('local n = #items'))).toBeUndefined()
    expect(provokingItems(aggregator('local name = items and items[1].clusterName'))).toEqual([])
  })

  test('what a probe leaves alone stays as it was typed', () => {
    const inspection = aggregator('for _, item in ipairs(items or {}) do local n = item.status.ready end')
    const [{ provokedBy, provocation }] = inspectScript(inspection).findings

    expect(provocation).toBe('a first cluster that has not reported')
    expect(provokedBy.desired).toBe(inspection.samples.desired)
    expect(provokedBy.status).toMatch(/^clusterName: 0-new\nhealth: Unknown\n---\nclusterName: member1\n/)
  })

  test('keys such as __proto__ are dropped like any other', () => {
    const object = widget({ status: JSON.parse('{ "__proto__": 1, "constructor": 2 }') })
    const script =
      'function ReflectStatus(obj)\n  return obj.status and { n = obj.status.__proto__ + 1 } or {}\nend'
    const [finding] = inspectScript(inspectionOf(script, { object })).findings

    expect(finding.provocation).toBe('an object without status.__proto__')
    expect(finding.provokedBy.observed).toMatch(/status:\n {2}constructor: 2\n$/)
  })

  test('a key that is only walked over is probed too', () => {
    const script =
      'function ReflectStatus(obj)\n  return obj.status and { first = next(obj.status) .. "" } or {}\nend'

    expect(idsOf(inspectionOf(script, { object: widget({ status: { only: 1 } }) }))).toEqual([
      'optional-field-missing',
    ])
  })
})

describe('when nothing is probed', () => {
  test.each([
    ['there is no sample', unguarded, {}],
    ['the sample fails', unguarded, { object: widget() }],
    ['the script does not compile', `${unguarded} end`, serving],
    ['the script is blank', ' ', { ...serving, operation: 'InterpretHealth' }],
  ])('%s', (_, script, inputs) => {
    expect(inspectScript(inspectionOf(script, inputs))).toEqual({ findings: [], stoppedEarly: false })
  })

  test('the lints still run', () => {
    expect(idsOf(inspectionOf(unguarded.replace('obj.status', 'ojb.status')))).toEqual(['undefined-name'])
  })
})

describe('the budget', () => {
  const wide = widget({
    status: Object.fromEntries(Array.from({ length: 2000 }, (_, i) => [`count${i}`, i])),
  })

  test('fields that the script never reads cost no runs', () => {
    const report = inspectScript(inspectionOf(unguarded, { object: wide }))

    expect(report).toMatchObject({ findings: [{ id: 'status-missing', fix: {} }], stoppedEarly: false })
  })

  test('a script that reads a great many stops early, with what was found and its fix', () => {
    const script = `
      function ReflectStatus(obj)
        local total = 0
        for _, count in pairs(obj.status) do total = total + count end
        return { total = total }
      end`

    expect(inspectScript(inspectionOf(script, { object: wide }))).toMatchObject({
      findings: [{ id: 'status-missing', fix: {} }],
      stoppedEarly: true,
    })
  })

  test('an endless script stops early, with its lints', () => {
    const script = 'function GetReplicas(obj) while true do local n = missing end end'

    expect(inspectScript(inspectionOf(script, serving))).toMatchObject({
      findings: [{ id: 'undefined-name' }],
      stoppedEarly: true,
    })
  })
})
