import { aggregateErrors } from '../../kube/go-text.ts'
import { formatPath, getIn, type Json, type Path } from '../../kube/json.ts'
import { type Schema, schemaAt } from '../../kube/schema.ts'
import { describeError, type FieldError, invalid, Place } from '../field-error.ts'
import { keywordErrors } from '../object/keywords.ts'
import { embeddedErrors, resourceErrors } from '../object/metadata.ts'
import { Pair } from '../object/pair.ts'
import { RuleRunner } from '../object/rules.ts'
import { collect, type Node } from '../object/walk.ts'
import { isEmbedded, prune, resourceFields } from '../prune.ts'
import { membersOf, placeOf } from '../schema-tree.ts'

/** Every default must be a valid value as written, before the defaults of its own fields are added. */
export function checkDefaults(root: Schema, rootPlace: Place): FieldError[] {
  const runner = new RuleRunner()

  function check(node: Node, isResource: boolean, metaPath?: Path): FieldError[] {
    const { value, schema, place } = node
    const { unknown, mistyped } = prune(value, schema, isResource)
    const errors: FieldError[] = []
    if (!metaPath && unknown.some(({ path }) => !isInMetadata(schema, path, isResource)))
      errors.push(invalid(place, value, 'must not have unknown fields'))

    let faults = metaPath
      ? metadataDefaultErrors(node, metaPath)
      : mistyped.map(({ path, message }) =>
          invalid(place.child(formatPath(path), path), getIn(value, path), message),
        )
    if (faults.length === 0 && !metaPath)
      faults = [...(schema === root ? resourceErrors(node) : []), ...collect(node, embeddedErrors)]
    if (faults.length === 0) faults = keywordErrors(value, schema, { base: place, isDefault: true })
    if (faults.length === 0) {
      // Once as an update that changes nothing, then as a create.
      const before = runner.runs.length
      runner.run(node, isResource, new Pair(value, value, schema), false)
      if (!runner.runs.slice(before).some(({ status }) => status === 'failed')) runner.run(node, isResource)
    }
    return [...errors, ...faults]
  }

  /** `metaPath` leads from the nearest resource to the node, when that is in its type or metadata. */
  function visit(schema: Schema, place: Place, metaPath?: Path): FieldError[] {
    const isResource = schema === root || isEmbedded(schema)
    const inMeta = isResource ? undefined : metaPath
    const value = schema.default
    const errors =
      value === undefined ? [] : check({ value, schema, place: place.child('default') }, isResource, inMeta)
    // The server does not look at defaults in or under the values of a map.
    const members = membersOf(schema).filter(({ keyword }) => keyword !== 'additionalProperties')
    return errors.concat(
      members.flatMap((member) => {
        const step = member.step ?? 0
        const startsMeta = isResource && resourceFields.has(String(step))
        return visit(member.schema, placeOf(place, member), startsMeta ? [step] : inMeta && [...inMeta, step])
      }),
    )
  }

  return [...visit(root, rootPlace), ...runner.errors]
}

/** Unknown metadata in a default is dropped later without complaint. */
const isInMetadata = (schema: Schema, path: Path, isResource: boolean): boolean =>
  path.some(
    (step, index) =>
      step === 'metadata' &&
      ((index === 0 && isResource) || isEmbedded(schemaAt(schema, path.slice(0, index)))),
  )

function metadataDefaultErrors({ value, place }: Node, metaPath: Path): FieldError[] {
  const wrapped = metaPath.reduceRight<Json>(
    (inner, step) => (typeof step === 'number' ? [inner] : { [step]: inner }),
    value,
  )
  const resource = prune(
    { apiVersion: 'validation/v1', kind: 'Validation', ...(wrapped as object) },
    {},
    true,
  )
  const faults = resource.mistyped.length
    ? resource.mistyped.map(({ path, message }) => `${formatPath(path)} ${message}`)
    : resourceErrors({ value: resource.value, place: Place.root }).map(describeError)
  return faults.length > 0
    ? [invalid(place, value, `must result in valid metadata: ${aggregateErrors(faults)}`)]
    : []
}
