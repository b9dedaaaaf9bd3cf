import { widgetDefinition } from '../../crd/testing/widget.ts'
import { runCases } from '../../karmada/cases/run.ts'
import { refusals } from '../../karmada/customization/admission.ts'
import { runScript } from '../../karmada/run.ts'
import { scaffoldResource } from '../scaffold.ts'

export const widget = (spec, status, kind = 'Widget') => ({
  apiVersion: 'example.io/v1',
  kind,
  metadata: { name: 'w', namespace: 'shop', generation: 3 },
  spec,
  status,
})

export const crdOf = (properties, version) => widgetDefinition('Namespaced', properties, version)

export const pod = (more = {}) => ({
  spec: { containers: [{ name: 'c', image: 'i', resources: { requests: { cpu: '1' } } }], ...more },
})

export const conditions = (statuses) => ({
  conditions: Object.entries(statuses).map(([type, status]) => ({ type, status: status ? 'True' : 'False' })),
})

/** Scaffolds, fails unless the result is admitted and passes its cases, and gives a way to run its scripts. */
export async function scaffolded(objects, crd, choices) {
  const all = [objects ?? []].flat()
  const result = await scaffoldResource({
    object: all.map((object) => JSON.stringify(object)).join('\n---\n'),
    crd: crd && JSON.stringify(crd),
    choices,
  })
  const problems = result.error
    ? [result.error]
    : [
        ...refusals(result.draft, []),
        ...Object.values(result.notes).filter((note) => note.includes('fails on')),
        ...runCases(result.cases, result.draft).verdicts.filter(({ status }) => status !== 'passed'),
      ]
  if (problems.length > 0) throw new Error(JSON.stringify(problems, null, 2))
  const run = (operation, args = { desired: all[0] }) => {
    const { results, error } = runScript(operation, result.draft.scripts[operation], args)
    return results ?? error
  }
  return { ...result, run, scripts: result.draft.scripts }
}
