import { targetOf } from '../karmada/target.ts'
import { type JsonObject, type Path, textAt } from '../kube/json.ts'
import { nativeScope } from '../kube/native-kinds.ts'
import { labelsOf, listAt, mapAt, nameOf, namespaceOf } from '../kube/objects.ts'
import { type LabelSelector, unmetRequirement } from '../kube/selector.ts'

const isOfKind = (reference: JsonObject, object: JsonObject): boolean =>
  reference.apiVersion === object.apiVersion && reference.kind === object.kind

/** A name wins over a selector. Only a selector reaches beyond the reference's namespace, if that is empty. */
export function refersTo(reference: JsonObject, object: JsonObject): boolean {
  const [name, namespace] = [textAt(reference, 'name'), textAt(reference, 'namespace')]
  if (!isOfKind(reference, object)) return false
  if (name) return name === nameOf(object) && namespace === namespaceOf(object)
  const selector = mapAt(reference, 'labelSelector') as LabelSelector
  const labels = labelsOf(object) as Record<string, string>
  return (!namespace || namespace === namespaceOf(object)) && !unmetRequirement(selector, labels)
}

/** The garbage collector deletes the binding of a dependency whose owner is in another namespace. */
export const isOutOfReach = (namespace: string, template: JsonObject): boolean =>
  namespace !== '' && namespace !== namespaceOf(template)

/** Whether a new object makes the distributor look at the template's dependencies again. */
export const isAwaited = (object: JsonObject, references: JsonObject[], template: JsonObject): boolean =>
  !isOutOfReach(namespaceOf(object), template) &&
  references.some((each) => textAt(each, 'namespace') === namespaceOf(object) && refersTo(each, object))

export const defines = (crd: JsonObject, { apiVersion, kind }: JsonObject): boolean =>
  textAt(crd, 'spec', 'names', 'kind') === kind &&
  listAt(crd, 'spec', 'versions').some(
    (version) => `${textAt(crd, 'spec', 'group')}/${textAt(version, 'name')}` === apiVersion,
  )

/** Without `objects` the control plane's contents are not known, and any custom kind may be installed. */
export function unknownKind(
  references: JsonObject[],
  objects: JsonObject[] | undefined,
): { message: string; path: Path } | undefined {
  const unknown = references.find((reference) => {
    const scope = nativeScope(targetOf(reference))
    if (scope) return scope === 'unknown'
    return objects?.every((object) => !isOfKind(reference, object) && !defines(object, reference))
  })
  if (!unknown) return undefined
  return {
    message: `no matches for kind "${unknown.kind}" in version "${unknown.apiVersion}"`,
    path: ['kind'],
  }
}

/** The objects that references name, for a control plane that is taken to have them all. */
export function namedBy(references: JsonObject[], template: JsonObject): JsonObject[] {
  return references.flatMap((reference) => {
    const { apiVersion, kind } = targetOf(reference)
    const scope = nativeScope({ apiVersion, kind })
    const [name, given] = [textAt(reference, 'name'), textAt(reference, 'namespace')]
    const namespace = scope === 'cluster' ? '' : given || (scope ? namespaceOf(template) : '')
    return name && scope !== 'unknown' ? [{ apiVersion, kind, metadata: { name, namespace } }] : []
  })
}

export const describeObject = (object: JsonObject): string =>
  [object.kind, namespaceOf(object), nameOf(object)].filter(Boolean).join('/')
