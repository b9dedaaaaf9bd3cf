import type { Schema } from '../kube/schema.ts'
import { apiVersionOf, type ScalePaths, type Version } from './definition.ts'
import { type CrdSource, readCrds } from './read-crds.ts'

export interface TypeMeta {
  apiVersion: string
  kind: string
}

interface TargetSchema {
  schema: Schema
  /** Whether `status` is a subresource. */
  hasStatus: boolean
  scale?: ScalePaths
  namespaced: boolean
}

/** The versions that clients can use, the storage version first. */
const servedVersions = ({ definition }: CrdSource): Version[] =>
  (definition.spec?.versions ?? [])
    .filter((version) => version.served)
    .sort((a, b) => Number(b.storage ?? false) - Number(a.storage ?? false))

export const servedTypes = (crd: CrdSource): TypeMeta[] =>
  servedVersions(crd).map((version) => ({
    apiVersion: apiVersionOf(crd.definition, version),
    kind: crd.definition.spec?.names?.kind ?? '',
  }))

export const versionServing = (crd: CrdSource, { apiVersion, kind }: TypeMeta): Version | undefined =>
  crd.definition.spec?.names?.kind === kind
    ? servedVersions(crd).find((version) => apiVersionOf(crd.definition, version) === apiVersion)
    : undefined

export const definedTargets = (crdText: string): TypeMeta[] => readCrds(crdText).crds.flatMap(servedTypes)

/** What the CRDs in a text say about one kind. It does not ask whether the API server would accept them. */
export function targetSchema(crdText: string, target: TypeMeta): TargetSchema | undefined {
  for (const crd of readCrds(crdText).crds) {
    const version = versionServing(crd, target)
    const schema = version?.schema?.openAPIV3Schema
    if (!schema) continue
    return {
      schema,
      hasStatus: version.subresources?.status !== undefined,
      scale: version.subresources?.scale,
      namespaced: crd.definition.spec?.scope === 'Namespaced',
    }
  }
  return undefined
}

const groupOf = ({ apiVersion }: TypeMeta): string => apiVersion.split('/')[0] ?? ''

const isRelated = (a: string, b: string): boolean => a === b || a.endsWith(`.${b}`) || b.endsWith(`.${a}`)

/** The versions of a kind that the CRDs in a text serve. A kind in another case, or in a parent group, counts too. */
export const servedFor = (crd: string, target: TypeMeta): TypeMeta[] =>
  definedTargets(crd).filter(
    (each) =>
      isRelated(groupOf(each), groupOf(target)) && each.kind.toLowerCase() === target.kind.toLowerCase(),
  )
