import type { Definition } from '../overloads.ts'
import { planned } from './operators.ts'

/** The API server declares these for CRDs too, but gives rules no `authorizer` to call them on. */
export const authorization = (): Definition =>
  planned(
    'Authorizer.path(string): PathCheck',
    'Authorizer.group(string): GroupCheck',
    'Authorizer.serviceAccount(string, string): Authorizer',
    'GroupCheck.resource(string): ResourceCheck',
    ...['subresource', 'namespace', 'name', 'fieldSelector', 'labelSelector'].map(
      (name) => `ResourceCheck.${name}(string): ResourceCheck`,
    ),
    'PathCheck.check(string): Decision',
    'ResourceCheck.check(string): Decision',
    'Decision.allowed(): bool',
    'Decision.errored(): bool',
    'Decision.reason(): string',
    'Decision.error(): string',
  )
