import { targetSchema } from '../../crd/target-schema.ts'
import {
  componentsType,
  dependenciesType,
  requirementsType,
  statusItemType,
} from '../../karmada/go-types/types.ts'
import { documented } from '../../karmada/guides/documented.ts'
import { argumentOf } from '../../karmada/inputs/arguments.ts'
import { readObject } from '../../karmada/inputs/object.ts'
import { readStatusItems } from '../../karmada/inputs/status-items.ts'
import type { Samples, Target } from '../../karmada/model.ts'
import { type InputName, type Operation, type OperationSpec, operations } from '../../karmada/operations.ts'
import { childOf } from '../../kube/schema.ts'
import { fieldOf, type Shape } from './shape.ts'

/** A cursor in a script, and what the script will run on. */
export interface Question {
  operation: Operation
  script: string
  offset: number
  samples: Samples
  /** The text of the target's CustomResourceDefinition, or blank. */
  crd: string
  target: Target
}

/** The shapes that go into and come out of an operation's Lua function. */
export interface Signature {
  luaFunction: string
  parameters: Shape[]
  results: Shape[]
}

const resultTypes: Partial<Record<string, string>> = {
  requires: requirementsType,
  components: componentsType,
  dependencies: dependenciesType,
}

export function signatureOf({ operation, samples, crd, target }: Question): Signature {
  const spec: OperationSpec = operations[operation]
  const schema = targetSchema(crd, target)?.schema
  // Each input is read by itself, so that a broken one does not hide the others.
  const args = {
    desired: readObject(samples.desired).object,
    observed: readObject(samples.observed).object,
    items: readStatusItems(samples.status).items,
    replicas: samples.replicas,
  }

  function shapeOf(input: InputName): Shape {
    const value = argumentOf(operation, args, input)
    const known = { samples: value === undefined ? [] : [value] }
    if (input === 'replicas') return known
    if (input !== 'status') return { ...known, schema, goType: 'PartialObjectMetadata' }
    const status = childOf(schema, 'status')
    return {
      ...known,
      goType: `[]${statusItemType}`,
      schema: status && { items: { properties: { status } } },
    }
  }

  const parameters = spec.parameters.map(({ name, input }) => ({
    ...shapeOf(input),
    description: documented[operation].guide.parameters[name],
  }))
  const object = parameters[0] ?? {}
  const results = spec.results.map((key) => {
    if (key === 'status') return fieldOf(object, 'status')
    return spec.changesObject ? object : { goType: resultTypes[key] }
  })
  return { luaFunction: spec.luaFunction, parameters, results }
}
