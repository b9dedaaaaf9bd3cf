import {
  formatPath,
  getIn,
  isObject,
  type Json,
  type JsonObject,
  type Path,
  withIn,
} from '../../../kube/json.ts'
import { decode } from '../../go-types/decode.ts'
import { addStructs } from '../../go-types/types.ts'
import type { Operation } from '../../operations.ts'
import type { Results, StatusItem } from '../../types.ts'
import type { ChainError } from '../answer.ts'
import { builtInStructs } from './go-types.ts'

addStructs(builtInStructs)

export interface RuleCall {
  /** Also the name of its Go type. */
  kind: string
  /** The one object of the operation, or for Retain the desired one. */
  object: JsonObject
  observed: JsonObject
  items: StatusItem[] | undefined
  replicas: number
  now: number
  release: string | undefined
}

/** It changes nothing in its call, and throws a RuleFailure where Karmada's returns an error. */
export type Rule = (call: RuleCall) => Results
export type Rules = Partial<Record<Operation, Rule>>

export class RuleFailure extends Error {
  readonly error: ChainError

  constructor(error: ChainError) {
    super(error.message)
    this.error = error
  }
}

/** Reads a value into a Go type and prints it again. `where` names the value in a hint. */
export function typed<T = JsonObject>(
  value: unknown,
  type: string,
  where = 'the object',
  exactCase = true,
): T {
  const decoded = decode(value as Json, type, { exactCase })
  if (!('error' in decoded)) return decoded.value as T
  const place = decoded.path.length ? `at \`${formatPath(decoded.path)}\` in ${where}` : where
  throw new RuleFailure({ message: decoded.error, hint: `The value is ${place}.` })
}

/** The status of each item that has one, beside its cluster's name. */
export const reports = <T>(items: StatusItem[] | undefined, type: string): (T & { clusterName: string })[] =>
  (items ?? [])
    .filter(({ status }) => status !== undefined && status !== null)
    .map(({ clusterName, status }) => ({
      ...typed<T>(status, type, `the status of ${clusterName}`, false),
      clusterName,
    }))

const goTypes = {
  any: () => true,
  string: (value) => typeof value === 'string',
  int64: Number.isInteger,
  '[]interface{}': Array.isArray,
  'map[string]interface{}': isObject,
  'map[string]string': (value) =>
    isObject(value) && Object.values(value).every((entry) => typeof entry === 'string'),
} satisfies Record<string, (value: Json) => boolean>

/** Kubernetes' `unstructured.Nested…`: an absent field is fine, and one of another type, or null, is not. */
export function nested(object: JsonObject, path: string, type: keyof typeof goTypes): Json | undefined {
  const value = getIn(object, path.split('.'))
  if (value === undefined || goTypes[type](value)) return value
  throw new RuleFailure({
    message: `.${path} accessor error: ${JSON.stringify(value)} is not of the type ${type}`,
  })
}

export const withField = (object: JsonObject, path: Readonly<Path>, value: Json): JsonObject =>
  withIn(object, path, value) as JsonObject

export type Counts = Record<string, number | undefined>

/** Go's int32 wraps. */
export const sums = (members: readonly object[], names: readonly string[]): Counts =>
  Object.fromEntries(
    names.map((name) => [
      name,
      members.reduce((sum, member) => (sum + ((member as Counts)[name] ?? 0)) | 0, 0),
    ]),
  )

/** Leaves out what is undefined, which is no JSON. */
export const present = (fields: object): JsonObject =>
  Object.fromEntries(Object.entries(fields).filter(([, value]) => value !== undefined))
