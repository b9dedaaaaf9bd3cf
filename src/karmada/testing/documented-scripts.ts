import { documented } from '../guides/documented.ts'
import { kubeFunctions } from '../guides/kube.ts'
import { operationNames } from '../operations.ts'

/** Every script that the documentation offers. */
export const documentedScripts = [
  ...operationNames.flatMap((operation) => [
    { name: `${operation} template`, operation, script: documented[operation].template },
    { name: `${operation} example`, operation, script: documented[operation].guide.example },
  ]),
  ...Object.entries(kubeFunctions).map(([name, { operation, example }]) => ({
    name: `${name} example`,
    operation,
    script: example,
  })),
]
