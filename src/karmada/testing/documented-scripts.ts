import { kubeFunctions } from '../guides/kube.ts'
import { operationNames, operations } from '../operations.ts'

/** Every script that the documentation offers. */
export const documentedScripts = [
  ...operationNames.flatMap((operation) => [
    { name: `${operation} template`, operation, script: operations[operation].template },
    { name: `${operation} example`, operation, script: operations[operation].guide.example },
  ]),
  ...Object.entries(kubeFunctions).map(([name, { operation, example }]) => ({
    name: `${name} example`,
    operation,
    script: example,
  })),
]
