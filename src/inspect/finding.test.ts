import { describe, expect, test } from 'vitest'
import { readSamples } from '../karmada/inputs/samples.ts'
import { applyEdits } from '../text/edits.ts'
import { silence } from './silence.ts'
import { clusters, inspectionOf, inspectScript, widget } from './testing/scripts.ts'

const serving = { object: widget({ status: { phase: 'Serving', ready: 1 } }) }
const findingsOf = async (inspection) => (await inspectScript(inspection)).findings
const idsOf = async (inspection) => (await findingsOf(inspection)).map(({ id }) => id)
const unguarded = 'function InterpretHealth(obj)\n  return obj.status.phase == "Serving"\nend'

describe('silencing', () => {
  const twoFaults = (above, after = '') =>
    inspectionOf(
      `function InterpretHealth(obj)\n${above}\n  return obj.status.ready > 0${after}\nend`,
      serving,
    )

  test('the edit adds a comment that silences that finding alone', async () => {
    const inspection = twoFaults('')
    const finding = (await findingsOf(inspection)).find(({ id }) => id === 'status-missing')
    const script = applyEdits(inspection.script, silence(inspection.script, finding).edits)

    expect(script).toContain('\n  -- rulepad:ignore status-missing\n  return')
    expect(await idsOf({ ...inspection, script })).toEqual(['optional-field-missing'])
  })

  test.each([
    [
      'after the code, with a reason',
      '',
      ' -- rulepad:ignore status-missing, optional-field-missing always set',
    ],
    ['stacked', '-- rulepad:ignore status-missing\n--rulepad:ignore optional-field-missing\n-- a note', ''],
  ])('comments may stand %s', async (_, above, after) => {
    expect(await idsOf(twoFaults(above, after))).toEqual([])
  })

  test.each([
    ['after the line above', 'local n = 1 -- rulepad:ignore status-missing'],
    ['above other code', '-- rulepad:ignore status-missing\nlocal n = 1'],
    ['in a string', 'local text = "-- rulepad:ignore status-missing"'],
  ])('a comment %s silences nothing here', async (_, above) => {
    expect(await idsOf(twoFaults(above))).toContain('status-missing')
  })
})

describe('provoking inputs', () => {
  const aggregator = (loop) =>
    inspectionOf(`function AggregateStatus(obj, items)\n  ${loop}\n  return obj\nend`, {
      object: widget(),
      items: clusters({ ready: 1 }),
    })
  const provokingItems = async (inspection) =>
    readSamples('AggregateStatus', (await findingsOf(inspection))[0].provokedBy).args.items

  test('nil items and an empty list read back as what they are', async () => {
    expect(await provokingItems(aggregator('local n = #items'))).toBeUndefined()
    expect(await provokingItems(aggregator('local name = items and items[1].clusterName'))).toEqual([])
  })

  test('it is named, and reads back as what failed', async () => {
    const inspection = aggregator('for _, item in ipairs(items or {}) do local n = item.status.ready end')
    const [{ provokedBy, provocation }] = await findingsOf(inspection)

    expect(provocation).toBe('a first cluster that has not reported')
    expect(provokedBy.status).toMatch(/^clusterName: member1\nhealth: Unknown\n---\nclusterName: member2\n/)
  })

  test('keys such as __proto__ are dropped like any other', async () => {
    const object = widget({ status: JSON.parse('{ "__proto__": 1, "constructor": 2 }') })
    const script =
      'function ReflectStatus(obj)\n  return obj.status and { n = obj.status.__proto__ + 1 } or {}\nend'
    const [finding] = await findingsOf(inspectionOf(script, { object }))

    expect(finding.message).toContain('`obj.status.__proto__` is nil')
    expect(finding.provokedBy.observed).not.toContain('__proto__')
  })

  test('a key that is only walked over is probed too', async () => {
    const script =
      'function ReflectStatus(obj)\n  return obj.status and { first = next(obj.status) .. "" } or {}\nend'

    expect(await idsOf(inspectionOf(script, { object: widget({ status: { only: 1 } }) }))).toContain(
      'optional-field-missing',
    )
  })
})

describe('when nothing is probed', () => {
  test.each([
    ['the script does not compile', `${unguarded} end`, serving],
    ['the script is blank', ' ', { ...serving, operation: 'InterpretHealth' }],
  ])('%s', async (_, script, inputs) => {
    expect(await inspectScript(inspectionOf(script, inputs))).toEqual({ findings: [], stoppedEarly: false })
  })

  test('the lints still run', async () => {
    expect(await idsOf(inspectionOf(unguarded.replace('obj.status', 'ojb.status')))).toEqual([
      'undefined-name',
    ])
  })
})

describe('the budget', () => {
  const wide = widget({
    status: Object.fromEntries(Array.from({ length: 300 }, (_, i) => [`count${i}`, i])),
  })

  test('fields that the script never reads cost no runs', async () => {
    const report = await inspectScript(inspectionOf(unguarded, { object: wide }))

    expect(report).toMatchObject({ findings: [{ id: 'status-missing', fix: {} }], stoppedEarly: false })
  })

  test('a script that reads a great many is reviewed whole, with its fix', async () => {
    const script = `
      function ReflectStatus(obj)
        local total = 0
        for _, count in pairs(obj.status) do total = total + count end
        return { total = total }
      end`

    expect(await inspectScript(inspectionOf(script, { object: wide }))).toMatchObject({
      findings: [{ id: 'status-missing', fix: {} }],
      stoppedEarly: false,
    })
  })

  test('an endless script stops early, with its lints', async () => {
    const script = 'function GetReplicas(obj) while true do local n = missing end end'

    expect(await inspectScript(inspectionOf(script, serving))).toMatchObject({
      findings: [{ id: 'undefined-name' }],
      stoppedEarly: true,
    })
  })
})
