import { expect, test } from 'vitest'
import { operationNames, operations } from '../../karmada/operations.ts'
import { applyEdits } from '../../text/edits.ts'
import { examine } from '../examine.ts'
import { dedent, markedText } from './scripts.ts'

const operationOf = (script) =>
  operationNames.find((name) => script.includes(`function ${operations[name].luaFunction}(`))

/** The scripts of one text. Each ends with its entry function, whose `end` is not indented. */
export function scriptsIn(text) {
  const scripts = {}
  let open = ''
  for (const part of dedent(text).split(/(?<=^end\n)/m)) {
    open += part
    if (!operationOf(open)) continue
    scripts[operationOf(open)] = open.trimStart()
    open = ''
  }
  return scripts
}

const widgetTarget = { apiVersion: 'example.io/v1', kind: 'Widget' }

/** A Widget's CRD with these schemas of `spec` and `status`. */
export const crdOf = (properties, subresources = { status: {} }) =>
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
          subresources,
          schema: { openAPIV3Schema: { type: 'object', properties } },
        },
      ],
    },
  })

export const contextOf = (text, { target = widgetTarget, ...rest } = {}) => ({
  draft: { name: 'widget', target, scripts: scriptsIn(text) },
  installed: [],
  calls: [],
  objects: [],
  crd: '',
  ...rest,
})

/** Says in a failed test what was found. */
export const summaryOf = (findings) => findings.map(({ id, message }) => `${id}: ${message}`).join(' | ')

export const warningsOn = async (context) =>
  (await examine(context)).findings.filter(({ severity }) => severity !== 'info')

/** It must also have been probed: a script that ran on no input would pass for nothing. */
export async function expectNoWarning(
  context,
  allowedGaps = ['lines-not-probed', 'fields-assumed', 'bundled-not-imported'],
) {
  const { findings, notChecked } = await examine(context)
  const remarks = [
    ...findings.filter(({ severity }) => severity !== 'info'),
    ...notChecked.filter(({ id }) => !allowedGaps.includes(id)),
  ]
  expect(remarks.length, summaryOf(remarks)).toBe(0)
}

/**
 * Tests a customization with one fault, and its twin: the text with `twin[0]` replaced by `twin[1]`, which must
 * draw no warning. `marks` is the text that the finding is on. With `fixes`, its quick fix must leave no warning.
 */
export const twinsOf =
  (id) =>
  (name, text, twin, { marks, says, fixes, ...around } = {}) =>
    test(`${id}: ${name}`, async () => {
      const context = contextOf(text, around)
      const findings = await warningsOn(context)
      expect(
        findings.map((finding) => finding.id),
        summaryOf(findings),
      ).toEqual([id])

      const [{ operation, range, message, choices, fix = choices?.[0] }] = findings
      const script = context.draft.scripts[operation]
      if (marks) expect(markedText(script, range)).toBe(marks)
      if (says) expect(message).toContain(says)
      if (fixes) {
        const scripts = { ...context.draft.scripts, [operation]: applyEdits(script, fix?.edits ?? []) }
        await expectNoWarning({ ...context, draft: { ...context.draft, scripts } })
      }
      await expectNoWarning(contextOf(text.replace(...twin), around))
    })

export const soundCustomization = (name, text, around) =>
  test(`no warning: ${name}`, () => expectNoWarning(contextOf(text, around)))
