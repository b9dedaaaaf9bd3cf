import type { InputName } from '../../karmada/operations.ts'
import type { Path } from '../../kube/json.ts'
import type { Expression } from '../../lua/syntax/nodes.ts'
import { EACH } from '../../resource/steps.ts'
import type { InputField } from '../flow/values.ts'
import type { Source } from './source.ts'

/** Whether a field is the given path, or one of its ancestors. */
export const leadsTo = ({ steps }: InputField, path: Readonly<Path>): boolean =>
  steps.length <= path.length && steps.every((step, i) => step === EACH || step === path[i])

export const comesFrom = (
  source: Source,
  node: Expression,
  input: InputName,
  path: Readonly<Path>,
): boolean =>
  source.flow
    .fieldsOf(node)
    .some((field) => field.input === input && field.steps.length === path.length && leadsTo(field, path))
