import { positionInFile } from '../karmada/customization/read.ts'
import { servers } from '../karmada/customization/serving.ts'
import { objectOf } from '../karmada/inputs/arguments.ts'
import type { Interpretation } from '../karmada/interpret.ts'
import type { Operation } from '../karmada/operations.ts'
import { targetOf } from '../karmada/target.ts'
import type { Args } from '../karmada/types.ts'
import { placeOf } from './read/files.ts'
import type { Filed } from './read/inputs.ts'
import { oneLine } from './terminal.ts'

interface ScriptError {
  line?: number
  column?: number
  hint?: string
}

/** Karmada counts lines from the start of the script. This gives the place in the YAML file. */
export function locateError(
  owner: Filed,
  operation: Operation,
  { line = 1, column, hint }: ScriptError,
): string {
  const indentation = owner.scripts[operation]?.split('\n')[line - 1]?.search(/\S|$/) ?? 0
  const place = placeOf(
    owner.path,
    positionInFile(owner, operation, { line, column: column ?? indentation + 1 }),
  )
  return `${place}: in the ${operation} script${owner.name && ` of ${oneLine(owner.name)}`}.${hint ? ` ${oneLine(hint)}` : ''}\n`
}

/** Karmada's error, then where the script failed or why none ran. */
export function explainFailure(
  failure: Extract<Interpretation, { error: string }>,
  operation: Operation,
  customizations: Filed[],
  args: Args,
): string {
  const ran = servers(customizations, targetOf(objectOf(operation, args) ?? {}), operation)
  const owner = ran.find(({ name }) => name === failure.customization)
  const explanation = owner
    ? locateError(owner, operation, failure)
    : failure.hint && `${oneLine(failure.hint)}\n`
  return `${failure.error}\n${explanation ?? ''}`
}
