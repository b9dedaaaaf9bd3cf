import { dns1035LabelErrors, dns1123SubdomainErrors } from '../../kube/names.ts'
import type { Definition, Names } from '../definition.ts'
import { type FieldError, invalid, notSupported, Place, required } from '../field-error.ts'
import { kindErrors, metadataErrors, subdomainName } from '../object/metadata.ts'

const APPROVAL = 'api-approved.kubernetes.io'

export function labelErrors(place: Place, label: string): FieldError[] {
  const faults = dns1035LabelErrors(label)
  return faults.length > 0 ? [invalid(place, label, faults.join(','))] : []
}

export function choiceErrors(place: Place, value: string | undefined, choices: string[]): FieldError[] {
  if (!value) return [required(place)]
  return choices.includes(value) ? [] : [notSupported(place, value, choices)]
}

function groupErrors(group: string, place: Place): FieldError[] {
  if (!group) return [required(place)]
  const faults = dns1123SubdomainErrors(group)
  if (faults.length > 0) return [invalid(place, group, faults.join(','))]
  return group.includes('.') ? [] : [invalid(place, group, 'should be a domain with at least one dot')]
}

function resourceNameErrors(names: Names, place: Place): FieldError[] {
  const { plural, kind = '' } = names
  const singular = names.singular || kind.toLowerCase()
  const listKind = names.listKind || (kind && `${kind}List`)
  const check = (field: string, name: string | undefined, errorsOf: typeof labelErrors): FieldError[] =>
    name ? errorsOf(place.child(field), name) : [required(place.child(field))]
  return [
    check('plural', plural, labelErrors),
    check('singular', singular, labelErrors),
    check('kind', kind, kindErrors),
    check('listKind', listKind, kindErrors),
    kind && kind === listKind
      ? invalid(place.child('listKind'), kind, 'kind and listKind may not be the same')
      : [],
    (['shortNames', 'categories'] as const).flatMap((field) =>
      (names[field] ?? []).flatMap((name, index) => labelErrors(place.child(field).at(index), name)),
    ),
  ].flat()
}

/** Kubernetes' own groups need a link to the review that approved the API, or an admission that there was none. */
function approvalErrors({ metadata, spec }: Definition): FieldError[] {
  if (!/(^|\.)(k8s|kubernetes)\.io$/.test(spec?.group ?? '')) return []
  const approval = metadata?.annotations?.[APPROVAL]
  const place = Place.root.child('metadata').child('annotations').at(APPROVAL)
  const demand = `protected groups must have approval annotation "${APPROVAL}"`
  const see = 'see https://github.com/kubernetes/enhancements/pull/1111'
  if (!approval) return [required(place, `${demand}, ${see}`)]
  if (/^(unapproved|[a-z][a-z\d+.-]*:\/\/[^/\s])/i.test(approval)) return []
  return [
    invalid(place, approval, `${demand} with either a URL or a reason starting with "unapproved", ${see}`),
  ]
}

/** What is wrong with the CRD's own name, and with the group, scope and names of what it defines. */
export function nameErrors(definition: Definition): FieldError[] {
  const { metadata, spec: { group = '', scope, names = {} } = {} } = definition
  const place = Place.root.child('spec')
  const checkName = (name: string, isPrefix: boolean): string[] => [
    ...subdomainName(name, isPrefix),
    ...(name === `${names.plural ?? ''}.${group}` ? [] : ['must be spec.names.plural+"."+spec.group']),
  ]
  return [
    ...metadataErrors({ ...metadata, namespace: undefined }, Place.root.child('metadata'), checkName),
    ...groupErrors(group, place.child('group')),
    ...choiceErrors(place.child('scope'), scope, ['Cluster', 'Namespaced']),
    ...resourceNameErrors(names, place.child('names')),
    ...approvalErrors(definition),
  ]
}
