/** The inputs of one call, named after karmadactl's flags. */
export type InputName = 'desired' | 'observed' | 'status' | 'replicas'

export interface OperationSpec {
  /** The key under `spec.customizations`. */
  field: string
  luaFunction: string
  /** The Lua function's parameters, in order, with the input that the control plane passes to each. */
  parameters: readonly { name: string; input: InputName }[]
  /** What the Lua function returns, as shown after its signature. */
  returns: string
  /** Result keys, as karmadactl prints them. */
  results: readonly string[]
  /** Whether the result is the desired object, changed. */
  changesObject: boolean
  /** The first Karmada minor release that has it. */
  since: string
}

/** In Karmada's order, which is also that of `--check` rows, `--edit` sections and admission checks. */
export const operations = {
  Retain: {
    field: 'retention',
    luaFunction: 'Retain',
    parameters: [
      { name: 'desired', input: 'desired' },
      { name: 'observed', input: 'observed' },
    ],
    returns: 'object',
    results: ['retained'],
    changesObject: true,
    since: '1.4',
  },
  InterpretReplica: {
    field: 'replicaResource',
    luaFunction: 'GetReplicas',
    parameters: [{ name: 'obj', input: 'desired' }],
    returns: 'number, requirements',
    results: ['replica', 'requires'],
    changesObject: false,
    since: '1.4',
  },
  InterpretComponent: {
    field: 'componentResource',
    luaFunction: 'GetComponents',
    parameters: [{ name: 'obj', input: 'desired' }],
    returns: 'components',
    results: ['components'],
    changesObject: false,
    since: '1.15',
  },
  ReviseReplica: {
    field: 'replicaRevision',
    luaFunction: 'ReviseReplica',
    parameters: [
      { name: 'obj', input: 'desired' },
      { name: 'count', input: 'replicas' },
    ],
    returns: 'object',
    results: ['revised'],
    changesObject: true,
    since: '1.4',
  },
  InterpretStatus: {
    field: 'statusReflection',
    luaFunction: 'ReflectStatus',
    parameters: [{ name: 'obj', input: 'observed' }],
    returns: 'table',
    results: ['status'],
    changesObject: false,
    since: '1.4',
  },
  AggregateStatus: {
    field: 'statusAggregation',
    luaFunction: 'AggregateStatus',
    parameters: [
      { name: 'obj', input: 'desired' },
      { name: 'items', input: 'status' },
    ],
    returns: 'object',
    results: ['aggregatedStatus'],
    changesObject: true,
    since: '1.4',
  },
  InterpretHealth: {
    field: 'healthInterpretation',
    luaFunction: 'InterpretHealth',
    parameters: [{ name: 'obj', input: 'observed' }],
    returns: 'boolean',
    results: ['healthy'],
    changesObject: false,
    since: '1.4',
  },
  InterpretDependency: {
    field: 'dependencyInterpretation',
    luaFunction: 'GetDependencies',
    parameters: [{ name: 'obj', input: 'desired' }],
    returns: 'dependencies',
    results: ['dependencies'],
    changesObject: false,
    since: '1.4',
  },
} as const satisfies Record<string, OperationSpec>

export type Operation = keyof typeof operations

export const operationNames = Object.keys(operations) as Operation[]

/** karmadactl and Karmada's test files ignore the case of an operation's name. */
export const findOperation = (name: string): Operation | undefined =>
  operationNames.find((operation) => operation.toLowerCase() === name.toLowerCase())

export const inputsOf = (operation: Operation): InputName[] =>
  operations[operation].parameters.map((parameter) => parameter.input)
