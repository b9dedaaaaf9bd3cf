import type { ScalePaths } from '../crd/definition.ts'
import { targetSchema } from '../crd/target-schema.ts'
import { isBuiltInKind } from '../karmada/chain/kinds.ts'
import type { Target } from '../karmada/model.ts'
import type { JsonObject } from '../kube/json.ts'
import { nativeScope } from '../kube/native-kinds.ts'
import type { Schema } from '../kube/schema.ts'
import type { BuiltInKind } from './built-in/kinds.ts'
import { alwaysSetInBundled } from './bundled-kinds.ts'
import { Field } from './field.ts'
import type { Usage } from './usage.ts'

/** The sources of a model. Any but the target may be missing. */
export interface KindFacts {
  target: Target
  /** Text that holds the target's CRD. */
  crd?: string
  /** Objects from member clusters. */
  live?: readonly JsonObject[]
  /** Any others, such as templates and the inputs of test cases. */
  samples?: readonly JsonObject[]
  /** What the scripts do with the object. */
  usage?: Usage
}

/** All that is known about the objects of a kind. */
export interface KindModel {
  target: Target
  root: Field
  schema?: Schema
  /** All of the user's objects, live ones first. */
  samples: JsonObject[]
  live: JsonObject[]
  isNamespaced: boolean
  /** True also where no CRD says otherwise. */
  hasStatusSubresource: boolean
  scale?: ScalePaths
  builtIn?: BuiltInKind
}

export async function loadModel(facts: KindFacts): Promise<KindModel> {
  const { target, crd = '', usage } = facts
  const defined = targetSchema(crd, target)
  const live = [...(facts.live ?? [])]
  const samples = [...live, ...(facts.samples ?? [])]
  const isBuiltIn = isBuiltInKind(target)
  const builtIn = isBuiltIn ? (await import('./built-in/kinds.ts')).builtInKind(target) : undefined
  const traits = defined
    ? { validates: (await import('./validator.ts')).validates }
    : { isBuiltIn, alwaysSet: builtIn?.alwaysSet ?? alwaysSetInBundled(target) }
  const seen = builtIn?.typical && !defined ? [...samples, builtIn.typical] : samples
  return {
    target,
    root: new Field({ usage, schema: defined?.schema, seen, live, traits }),
    schema: defined?.schema,
    samples,
    live,
    isNamespaced: defined?.namespaced ?? nativeScope(target) !== 'cluster',
    hasStatusSubresource: defined?.hasStatus ?? true,
    scale: defined?.scale,
    builtIn,
  }
}
