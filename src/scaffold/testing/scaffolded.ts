import { widgetDefinition } from '../../crd/testing/widget.ts'
import { runCases } from '../../karmada/cases/run.ts'
import { refusals } from '../../karmada/customization/admission.ts'
import { runScript } from '../../karmada/run.ts'
import { writeAll } from '../draft.ts'
import { loadKind } from '../kind.ts'
import { scriptsOf } from '../mend.ts'
import { readPasted } from '../read.ts'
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

const requestFor = (objects, crd, choices) => ({
  object: [objects ?? []]
    .flat()
    .map((object) => JSON.stringify(object))
    .join('\n---\n'),
  crd: crd && JSON.stringify(crd),
  choices,
})

const runner =
  (scripts, objects) =>
  (operation, args = { desired: [objects].flat()[0] }) => {
    const { results, error } = runScript(operation, scripts[operation], args)
    return results ?? error
  }

/** The scripts as first written, without the review and the cases, and a way to run them. */
export async function drafted(objects, crd, choices = {}) {
  const written = writeAll(await loadKind(readPasted(requestFor(objects, crd)), choices), choices)
  const scripts = scriptsOf(written)
  const decisions = Object.values(written).flatMap((each) => each.decisions ?? [])
  return { written, scripts, decisions, run: runner(scripts, objects) }
}

/** Scaffolds, and fails unless the review had nothing to mend and the result is admitted and passes its cases. */
export async function scaffolded(objects, crd, choices) {
  const result = await scaffoldResource(requestFor(objects, crd, choices))
  const problems = result.error
    ? [result.error]
    : [
        ...refusals(result.draft, []),
        ...result.remarks.filter((remark) => remark.includes('review')),
        ...runCases(result.cases, result.draft).verdicts.filter(({ status }) => status !== 'passed'),
      ]
  if (problems.length > 0) throw new Error(JSON.stringify(problems, null, 2))
  return { ...result, run: runner(result.draft.scripts, objects), scripts: result.draft.scripts }
}

export const object = (properties, required) => ({ type: 'object', properties, required })
export const [text, integer] = [{ type: 'string' }, { type: 'integer' }]

/** As controller-gen writes `[]metav1.Condition`. */
export const conditionList = {
  type: 'array',
  'x-kubernetes-list-type': 'map',
  'x-kubernetes-list-map-keys': ['type'],
  items: object(
    { type: text, status: text, reason: { ...text, pattern: '^[A-Za-z]+$' }, observedGeneration: integer },
    ['type', 'status'],
  ),
}
