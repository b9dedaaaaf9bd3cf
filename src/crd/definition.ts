import { isObject, type Json } from '../kube/json.ts'
import type { Schema } from '../kube/schema.ts'
import { type Decoded, decode, fieldsOf, type Shape } from './decode.ts'
import { type ObjectMeta, objectMetaShape } from './object-meta.ts'

export interface ScalePaths {
  specReplicasPath?: string
  statusReplicasPath?: string
  labelSelectorPath?: string
}

export interface Version {
  name?: string
  served?: boolean
  storage?: boolean
  deprecated?: boolean
  deprecationWarning?: string
  schema?: { openAPIV3Schema?: Schema }
  subresources?: { status?: object; scale?: ScalePaths }
  additionalPrinterColumns?: { name?: string; type?: string; format?: string; jsonPath?: string }[]
  selectableFields?: { jsonPath?: string }[]
}

export interface Names {
  plural?: string
  singular?: string
  kind?: string
  listKind?: string
  shortNames?: string[]
  categories?: string[]
}

export interface WebhookClient {
  url?: string
  service?: { name?: string; namespace?: string; path?: string; port?: number }
}

export interface Conversion {
  strategy?: string
  webhook?: { clientConfig?: WebhookClient; conversionReviewVersions?: string[] }
}

/** A CustomResourceDefinition with the right types but otherwise unchecked. */
export interface Definition {
  apiVersion?: string
  metadata?: ObjectMeta
  spec?: {
    group?: string
    scope?: string
    names?: Names
    versions?: Version[]
    conversion?: Conversion
    preserveUnknownFields?: boolean
  }
}

const strings: Shape = { list: 'string' }
const schema = (): Shape => schemaShape

const schemaShape: Shape = {
  fields: {
    ...fieldsOf('string', 'type', 'format', 'title', 'description', 'pattern', 'id', '$schema', '$ref'),
    ...fieldsOf('string', 'x-kubernetes-list-type', 'x-kubernetes-map-type'),
    ...fieldsOf('boolean', 'nullable', 'uniqueItems', 'exclusiveMinimum', 'exclusiveMaximum'),
    ...fieldsOf('boolean', 'x-kubernetes-preserve-unknown-fields', 'x-kubernetes-embedded-resource'),
    ...fieldsOf('boolean', 'x-kubernetes-int-or-string'),
    ...fieldsOf(
      'integer',
      'minLength',
      'maxLength',
      'minItems',
      'maxItems',
      'minProperties',
      'maxProperties',
    ),
    ...fieldsOf('number', 'minimum', 'maximum', 'multipleOf'),
    ...fieldsOf('anything', 'default', 'example', 'externalDocs', 'additionalItems'),
    ...fieldsOf({ map: 'anything' }, 'patternProperties', 'definitions', 'dependencies'),
    ...fieldsOf(strings, 'required', 'x-kubernetes-list-map-keys'),
    ...fieldsOf({ list: schema }, 'allOf', 'anyOf', 'oneOf'),
    not: schema,
    enum: { list: 'anything' },
    properties: { map: schema },
    additionalProperties: (value) => (typeof value === 'boolean' ? 'boolean' : schema),
    items: (value) => (Array.isArray(value) ? { list: schema } : schema),
    'x-kubernetes-validations': {
      list: {
        fields: {
          ...fieldsOf('string', 'rule', 'message', 'messageExpression', 'reason', 'fieldPath'),
          optionalOldSelf: 'boolean',
        },
      },
    },
  },
}

const versionShape: Shape = {
  fields: {
    ...fieldsOf('string', 'name', 'deprecationWarning'),
    ...fieldsOf('boolean', 'served', 'storage', 'deprecated'),
    schema: { fields: { openAPIV3Schema: schema } },
    subresources: {
      fields: {
        status: { fields: {} },
        scale: { fields: fieldsOf('string', 'specReplicasPath', 'statusReplicasPath', 'labelSelectorPath') },
      },
    },
    additionalPrinterColumns: {
      list: {
        fields: {
          ...fieldsOf('string', 'name', 'type', 'format', 'description', 'jsonPath'),
          priority: 'integer',
        },
      },
    },
    selectableFields: { list: { fields: { jsonPath: 'string' } } },
  },
}

const service: Shape = { fields: { ...fieldsOf('string', 'name', 'namespace', 'path'), port: 'integer' } }
const clientConfig: Shape = { fields: { ...fieldsOf('string', 'url', 'caBundle'), service } }

const definitionShape: Shape = {
  fields: {
    ...fieldsOf('string', 'apiVersion', 'kind'),
    metadata: objectMetaShape,
    status: 'anything',
    spec: {
      fields: {
        ...fieldsOf('string', 'group', 'scope'),
        names: {
          fields: {
            ...fieldsOf('string', 'plural', 'singular', 'kind', 'listKind'),
            ...fieldsOf(strings, 'shortNames', 'categories'),
          },
        },
        versions: { list: versionShape },
        conversion: {
          fields: {
            strategy: 'string',
            webhook: { fields: { clientConfig, conversionReviewVersions: strings } },
          },
        },
        preserveUnknownFields: 'boolean',
      },
    },
  },
}

export const isCrd = (value: Json): boolean => isObject(value) && value.kind === 'CustomResourceDefinition'

export const decodeDefinition = (value: Json): Omit<Decoded, 'value'> & { definition: Definition } => {
  const { value: definition, ...findings } = decode(value, definitionShape)
  return { ...findings, definition: definition as Definition }
}

export const apiVersionOf = ({ spec }: Definition, version: Version): string =>
  `${spec?.group ?? ''}/${version.name ?? ''}`
