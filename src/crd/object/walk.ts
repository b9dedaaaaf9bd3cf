import { isObject, type Json } from '../../kube/json.ts'
import { childOf, propertyOf, type Schema } from '../../kube/schema.ts'
import type { Place } from '../field-error.ts'

export interface Node {
  value: Json
  schema: Schema
  place: Place
}

/** The declared items, properties and map values of a value, each with the step that leads to it. */
export function childrenOf({ value, schema, place }: Node): [step: string | number, Node][] {
  const members = Array.isArray(value) ? [...value.entries()] : isObject(value) ? Object.entries(value) : []
  return members.flatMap(([step, member]) => {
    const child = childOf(schema, step)
    if (!child) return []
    const isProperty = typeof step === 'string' && propertyOf(schema, step)
    return [[step, { value: member, schema: child, place: isProperty ? place.child(step) : place.at(step) }]]
  })
}

/** What `find` gives for a value and for everything declared inside it. */
export const collect = <T>(node: Node, find: (node: Node) => T[]): T[] => [
  ...find(node),
  ...childrenOf(node).flatMap(([, child]) => collect(child, find)),
]
