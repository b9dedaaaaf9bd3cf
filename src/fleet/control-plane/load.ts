import { type Layers, loadChain } from '../../karmada/chain/chain.ts'
import { targetOf } from '../../karmada/target.ts'
import type { JsonObject } from '../../kube/json.ts'
import type { Unchecked } from '../../text/diagnostic.ts'
import { ApiServer, type KindSchema } from './api-server.ts'
import { Caller, type CallerOptions } from './caller.ts'
import type { Controllers } from './controllers.ts'

/** What a control plane is set up with. */
export interface Installation extends Layers {
  /** Text that holds the CRD of the template's kind, or is blank. */
  crd: string
  gates: readonly string[]
}

export interface Loaded {
  controllers: Controllers
  schema?: KindSchema
  /** Why the CRD is not used. */
  crdError?: string
  /** What the calls so far could not check. */
  notChecked(): Unchecked[]
}

export async function loadControllers(
  installation: Installation,
  template: JsonObject,
  options: CallerOptions,
): Promise<Loaded> {
  const { crd, gates, release } = installation
  const caller = new Caller(await loadChain(installation, targetOf(template)), { ...options, release })
  const read = crd.trim() ? (await import('./crd-schema.ts')).schemaFor(crd, template) : undefined
  const [schema, crdError] = read && 'error' in read ? [undefined, read.error] : [read, undefined]
  return {
    controllers: { caller, server: new ApiServer(template, schema, caller.now), gates, release },
    schema,
    crdError,
    notChecked: () => [
      ...[...caller.notChecked.values()].map((message) => ({ id: 'bundled-not-imported', message })),
      ...[...(schema?.gaps ?? [])].map((message) => ({ id: 'crd-rule-not-checked', message })),
    ],
  }
}
