import { targetSchema } from '../../crd/target-schema.ts'
import { widgetDefinition } from '../../crd/testing/widget.ts'
import { runFleet } from '../../fleet/fleet.ts'
import { inspectScript } from '../../inspect/inspect-script.ts'
import { runCases } from '../../karmada/cases/run.ts'
import { refusals } from '../../karmada/customization/admission.ts'
import { memberStates } from '../../karmada/model.ts'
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

/** Everything that the rest of Rulepad has against a scaffold. */
function objections({ draft, samples, cases, crd }) {
  const schema = crd && targetSchema(crd, draft.target).schema
  const members = memberStates.map((state) => ({ name: state, state }))
  return [
    ...refusals(draft, []),
    ...Object.entries(draft.scripts)
      .flatMap(([operation, script]) => inspectScript({ operation, script, samples, schema }).findings)
      .filter(({ severity }) => severity !== 'info'),
    ...runFleet({ scripts: draft.scripts, samples, members }).findings,
    ...runCases(cases, draft).verdicts.filter(({ status }) => status !== 'passed'),
  ]
}

/** Scaffolds, fails unless the result is clean, and gives a way to run its scripts. */
export function scaffolded(object, crd) {
  const result = scaffoldResource({
    object: object && JSON.stringify(object),
    crd: crd && JSON.stringify(crd),
  })
  const problems = result.error ? [result.error] : objections(result)
  if (problems.length > 0) throw new Error(JSON.stringify(problems, null, 2))
  const run = (operation, args = { desired: object }) => {
    const { results, error } = runScript(operation, result.draft.scripts[operation], args)
    return results ?? error
  }
  return { ...result, run, scripts: result.draft.scripts }
}
