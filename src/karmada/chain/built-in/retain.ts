import { getIn, isObject, type Json, type JsonObject, textAt } from '../../../kube/json.ts'
import { has } from '../../releases.ts'
import { nested, present, type Rule, RuleFailure, typed, withField } from './rule.ts'

export const retainReplicasLabel = 'resourcetemplate.karmada.io/retain-replicas'

/** Copies these fields from the member. A zero or an empty text counts as unassigned. */
export const retaining =
  (fields: Record<string, Parameters<typeof nested>[2]>): Rule =>
  ({ object, observed }) => {
    let retained = object
    for (const [path, type] of Object.entries(fields)) {
      const value = nested(observed, path, type)
      const isAssigned = typeof value === 'number' ? value > 0 : value !== undefined && value !== ''
      if (isAssigned) retained = withField(retained, path.split('.'), value as Json)
    }
    return { retained }
  }

export const retainReplicas: Rule = ({ object, observed }) => {
  const labels = nested(object, 'metadata.labels', 'map[string]string')
  if (getIn(labels, [retainReplicasLabel]) !== 'true') return { retained: object }
  const replicas = getIn(observed, ['spec', 'replicas'])
  if (Number.isInteger(replicas))
    return { retained: withField(object, ['spec', 'replicas'], replicas as number) }
  const [namespace, name] = ['namespace', 'name'].map((key) => textAt(observed, 'metadata', key))
  throw new RuleFailure({
    message: `failed to get spec.replicas from ${textAt(observed, 'kind')} ${namespace}/${name}`,
    hint: `The template has the label \`${retainReplicasLabel}\`, so the observed object needs a count to keep.`,
  })
}

export const retainToken: Rule = (call) =>
  call.object.type === 'kubernetes.io/service-account-token'
    ? retaining({ data: 'map[string]string' })(call)
    : { retained: call.object }

export const retainAccountSecrets: Rule = ({ object, observed, release }) => {
  const retained = { ...object }
  for (const list of has(release, 'retainsPullSecrets') ? ['secrets', 'imagePullSecrets'] : ['secrets']) {
    const [own = [], members = []] = [object, observed].map(
      (each) => nested(each, list, '[]interface{}') as Json[],
    )
    const merged = [...own]
    const names = new Set(own.map((secret) => getIn(secret, ['name'])))
    for (const secret of members) {
      const name = getIn(secret, ['name'])
      if (!names.has(name)) merged.push(secret)
      names.add(name)
    }
    if ([...names].some((name) => typeof name !== 'string')) {
      throw new RuleFailure({
        message: 'interface conversion: interface {} is not string',
        hint: `Karmada's rule panics on an entry of \`${list}\` without a name.`,
      })
    }
    retained[list] = merged.length ? merged : null
  }
  return { retained }
}

/** Go prints no empty text or list. */
const filled = (value: Json | undefined): Json | undefined =>
  value && (!Array.isArray(value) || value.length > 0) ? value : undefined

export const retainPod: Rule = ({ object, observed, release }) => {
  typed(object, 'Pod', 'the desired object')
  typed(observed, 'Pod', 'the observed object')
  const spec = { ...(object.spec as JsonObject) }
  const live = (key: string): Json | undefined => filled(getIn(observed, ['spec', key]))
  const containersOf = (list: Json | undefined): JsonObject[] =>
    Array.isArray(list) ? list.filter(isObject) : []
  for (const list of has(release, 'retainsInitContainers')
    ? ['containers', 'initContainers']
    : ['containers']) {
    if (!spec[list]) continue
    const twins = new Map(containersOf(live(list)).map((twin) => [twin.name, twin]))
    spec[list] = containersOf(spec[list]).map((container) =>
      present({ ...container, volumeMounts: filled((twins.get(container.name) ?? container).volumeMounts) }),
    )
  }
  const kept = Object.fromEntries(
    ['nodeName', 'serviceAccountName', 'volumes'].map((key) => [key, live(key)]),
  )
  return { retained: { ...object, spec: present({ ...spec, ...kept }), status: object.status ?? {} } }
}
