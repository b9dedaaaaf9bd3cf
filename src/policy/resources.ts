import {
  type Customization,
  customizationRole,
  readCustomization,
  webhookRole,
} from '../karmada/customization/read.ts'
import { targetOf } from '../karmada/target.ts'
import { compareBytes } from '../kube/go-text.ts'
import { type Role, readInput } from '../kube/input.ts'
import { type Json, type JsonObject, textAt } from '../kube/json.ts'
import { nativeScope } from '../kube/native-kinds.ts'
import { groupOf, nameOf, namespaceOf, withMetadata, withoutAt } from '../kube/objects.ts'
import type { Diagnostic, TextFile, Unchecked } from '../text/diagnostic.ts'
import { admitPolicy, type Refusal } from './admission/admit.ts'
import { type Cluster, clusterOf } from './cluster.ts'
import { defines, describeObject } from './dependencies.ts'
import { clusterRole, policyRole } from './kinds.ts'
import type { Origin, OverridePolicy, Policy, PropagationPolicy } from './model.ts'

export interface Template {
  /** `Kind/namespace/name`, or `Kind/name` for a cluster-scoped one. */
  key: string
  object: JsonObject
  /** Its CustomResourceDefinition, if that was given. */
  crd?: JsonObject
}

/** What a control plane holds once the files are applied. */
export interface Resources {
  templates: Template[]
  propagation: PropagationPolicy[]
  overrides: OverridePolicy[]
  refused: (Refusal & { key: string; origin: Origin })[]
  /** By name. Without any Cluster, those that the policies name. */
  clusters: Cluster[]
  hasClusters: boolean
  customizations: (Customization & { path: string })[]
  /** About the files themselves. With an error among them, something is missing above. */
  diagnostics: (Diagnostic & { path: string })[]
  notChecked: Unchecked[]
}

/** Karmada propagates none of its own objects, and a kustomization is no object at all. */
export const isNoTemplate = (value: Json): boolean =>
  /^((policy|cluster|work|config)\.karmada\.io|kustomize\.config\.k8s\.io)$/.test(groupOf(value))

export const roles = {
  policies: policyRole,
  clusters: clusterRole,
  customizations: customizationRole,
  webhooks: webhookRole,
  others: { rest: true },
} satisfies Record<string, Role>

export interface Given {
  object: JsonObject
  origin: Origin
}

/** As `kubectl apply` stores it. */
const inScope = (object: JsonObject, isNamespaced: boolean): JsonObject =>
  isNamespaced
    ? withMetadata(object, { namespace: namespaceOf(object) || 'default' })
    : withoutAt(object, ['metadata'], ['namespace'])

/** Of two objects with one name, the later is the one that is there. */
function onePerName<T extends Given>(all: T[], { diagnostics }: Resources): T[] {
  const latest = new Map<string, T>()
  for (const given of all) {
    const key = `${groupOf(given.object)} ${describeObject(given.object)}`
    const [earlier, { path, document }] = [latest.get(key), given.origin]
    latest.set(key, given)
    if (!earlier) continue
    const message = `${describeObject(given.object)} is also in ${earlier.origin.path}, and only this later one counts.`
    diagnostics.push({
      id: 'duplicate-resource',
      severity: 'warning',
      message,
      range: document.rangeOf(['metadata', 'name']),
      path,
    })
  }
  return [...latest.values()]
}

function addPolicies(resources: Resources, given: Given[], release?: string): void {
  const scoped = given.map(({ object, origin }) => ({
    origin,
    object: inScope(object, !textAt(object, 'kind').startsWith('Cluster')),
  }))
  for (const { object, origin } of onePerName(scoped, resources)) {
    const key = describeObject(object)
    const admitted = admitPolicy(object, release)
    if ('refusal' in admitted) resources.refused.push({ ...admitted.refusal, key, origin })
    else {
      const list: Policy[] = key.includes('PropagationPolicy/') ? resources.propagation : resources.overrides
      list.push({ key, name: nameOf(object), namespace: namespaceOf(object), spec: admitted.spec, origin })
    }
  }
}

function addTemplates(resources: Resources, given: Given[]): void {
  const crds = given.map(({ object }) => object).filter(({ kind }) => kind === 'CustomResourceDefinition')
  // A policy without a namespace is applied to the same one as the templates beside it.
  const namespacedKinds = resources.propagation
    .filter(({ namespace, origin }) => namespace && !textAt(origin.document.value, 'metadata', 'namespace'))
    .flatMap(({ spec }) => spec.resourceSelectors.map(({ kind }) => kind))
  const scoped = given.map(({ object, origin }) => {
    const crd = crds.find((each) => defines(each, object))
    const scope = crd ? textAt(crd, 'spec', 'scope').toLowerCase() : nativeScope(targetOf(object))
    const seemsNamespaced = namespaceOf(object) !== '' || namespacedKinds.includes(textAt(object, 'kind'))
    return {
      crd,
      origin,
      object: inScope(object, scope === 'namespaced' || (scope !== 'cluster' && seemsNamespaced)),
    }
  })
  const keys = new Set<string>()
  for (const { object, crd } of onePerName(scoped, resources)) {
    const plain = describeObject(object)
    // Kinds of two API groups can have one name.
    const key = keys.has(plain) ? plain.replace('/', `.${groupOf(object) || 'core'}/`) : plain
    keys.add(key)
    resources.templates.push({ key, object, crd })
  }
}

function namesIn(value: Json): string[] {
  if (typeof value !== 'object' || value === null) return []
  return Object.entries(value).flatMap(([key, inner]) =>
    key === 'clusterNames' && Array.isArray(inner)
      ? inner.map(String)
      : key === 'value'
        ? []
        : namesIn(inner),
  )
}

function addClusters(resources: Resources, given: Given[]): void {
  const named = [...resources.propagation, ...resources.overrides].flatMap(({ spec }) =>
    namesIn(spec as Json),
  )
  resources.hasClusters = given.length > 0
  resources.clusters = resources.hasClusters
    ? onePerName(given, resources).map(({ object }) => clusterOf(object))
    : [...new Set(named)].map((name) => ({ name }))
  resources.clusters.sort((a, b) => compareBytes(a.name, b.name))
}

type Sorted = Record<'policies' | 'clusters' | 'templates', Given[]>

/** Applies the objects to an empty control plane, which admits or refuses each policy. */
export function applied({ policies, clusters, templates }: Sorted, release?: string): Resources {
  const resources: Resources = {
    templates: [],
    propagation: [],
    overrides: [],
    refused: [],
    clusters: [],
    hasClusters: false,
    customizations: [],
    diagnostics: [],
    notChecked: [],
  }
  addPolicies(resources, policies, release)
  addTemplates(resources, templates)
  addClusters(resources, clusters)
  return resources
}

/** Reads templates, policies, Clusters and customizations, in any order. */
export function readResources(files: readonly TextFile[], release?: string): Resources {
  const inputs = files.map(({ path, text }) => ({ path, ...readInput(text, roles) }))
  const given = (role: keyof typeof roles): Given[] =>
    inputs.flatMap(({ path, used }) =>
      used[role].map((document) => ({ object: document.value as JsonObject, origin: { path, document } })),
    )
  const others = [...given('others'), ...given('webhooks')]
  const isTemplate = ({ object }: Given): boolean => !isNoTemplate(object) && nameOf(object) !== ''
  const resources = applied(
    { policies: given('policies'), clusters: given('clusters'), templates: others.filter(isTemplate) },
    release,
  )

  for (const { path, diagnostics, used } of inputs) {
    const readings = used.customizations.map(readCustomization)
    for (const diagnostic of [diagnostics, ...readings.map((each) => each.diagnostics)].flat())
      resources.diagnostics.push({ ...diagnostic, path })
    for (const { customization } of readings)
      if (customization) resources.customizations.push(Object.assign(customization, { path }))
  }
  for (const { object, origin } of others.filter((each) => !isTemplate(each))) {
    const { path, document } = origin
    if (!isNoTemplate(object) && 'metadata' in object && !textAt(object, 'metadata', 'generateName')) {
      const message = `This ${object.kind} has no \`metadata.name\`. Is part of it cut off?`
      resources.diagnostics.push({
        id: 'invalid-name',
        severity: 'error',
        message,
        range: document.rangeOf(['metadata']),
        path,
      })
      continue
    }
    const why = isNoTemplate(object)
      ? 'it is no template, policy, Cluster or customization'
      : 'it has no name'
    const message = `${describeObject(object)} (${path}, line ${document.range.start.line}) was not used: ${why}.`
    resources.notChecked.push({ id: 'document-unused', message })
  }
  return resources
}
