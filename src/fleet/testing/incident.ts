import { readObject } from '../../karmada/inputs/object.ts'
import { patched } from '../../kube/objects.ts'
import { toYaml } from '../../kube/to-yaml.ts'

/** The files that an operator would collect after `step` steps of a request, from its snapshot then. */
export function filesAfter(
  request,
  { binding, members, template: { generation, status } },
  step = request.steps.length,
) {
  const steps = request.steps.slice(0, step)
  const last = (key) => steps.findLast((each) => key in each)?.[key] ?? request[key]
  const edited = steps.reduce(
    (object, each) => patched(object, each.editTemplate ?? {}),
    readObject(request.template).object,
  )
  const template = { ...patched(edited, { metadata: { generation } }), ...(status && { status }) }
  const { aggregatedStatus, ...spec } = binding ?? {}
  const objects = {
    template,
    ...Object.fromEntries(
      Object.entries(members).map(([cluster, object]) => [
        cluster,
        patched(object, {
          metadata: { annotations: { 'work.karmada.io/namespace': `karmada-es-${cluster}` } },
        }),
      ]),
    ),
    binding: binding && {
      apiVersion: 'work.karmada.io/v1alpha2',
      kind: 'ResourceBinding',
      spec: {
        ...spec,
        resource: { apiVersion: template.apiVersion, kind: template.kind, ...template.metadata },
        placement: { replicaScheduling: { replicaSchedulingType: last('placement').type } },
        propagateDeps: request.propagateDeps ?? false,
      },
      status: { aggregatedStatus },
    },
  }
  return [
    { path: 'customizations.yaml', text: last('customizations') },
    { path: 'crd.yaml', text: request.crd ?? '' },
    ...Object.entries(objects).map(([name, object]) => ({
      path: `${name}.yaml`,
      text: object ? toYaml(object) : '',
    })),
  ]
}
