import { type Input, readInput } from '../../kube/input.ts'
import { isObject, type Json, type JsonObject, textAt } from '../../kube/json.ts'
import { groupOf } from '../../kube/objects.ts'
import type { SourceDocument } from '../../kube/source-document.ts'
import type { CrdSource } from '../read-crds.ts'
import type { TypeMeta } from '../target-schema.ts'

export interface ObjectSource extends SourceDocument {
  readonly value: JsonObject
}

export interface ObjectFile extends Omit<Input<never>, 'used'> {
  objects: ObjectSource[]
}

export const typeOfObject = (value: Json): TypeMeta => ({
  apiVersion: textAt(value, 'apiVersion'),
  kind: textAt(value, 'kind'),
})

/** The objects that have the kind or the group of a CRD. If none has, all are meant for it and will be refused. */
export function readObjects(text: string, crds: CrdSource[]): ObjectFile {
  const kinds = new Set(crds.map(({ definition }) => definition.spec?.names?.kind))
  const groups = new Set(crds.map(({ definition }) => definition.spec?.group))
  const read = (is: (value: Json) => boolean): ObjectFile => {
    const { used, ...account } = readInput(text, { objects: { is } }, { exactIntegers: true })
    return { ...account, objects: used.objects as ObjectSource[] }
  }
  const meant = read((value) => kinds.has(textAt(value, 'kind')) || groups.has(groupOf(value)))
  return meant.objects.length > 0 ? meant : read(isObject)
}
