import type { Json } from '../kube/json.ts'
import type { Field } from '../resource/field.ts'
import { EACH, formatSteps } from '../resource/steps.ts'
import { listedAsCode } from '../text/words.ts'

export const texts = (values: readonly Json[] = []): string[] =>
  values.filter((value) => typeof value === 'string')

export const isText = (field: Field): boolean => field.shownType === 'string'

export const isInteger = ({ schema, seen }: Field): boolean =>
  schema?.type ? schema.type === 'integer' : Number.isInteger(seen[0])

export const isItem = ({ steps }: Field): boolean => steps.at(-1) === EACH

export const isRequired = (field: Field): boolean =>
  !isItem(field) && !!field.parent?.schema?.required?.includes(field.key)

/** The keys on the way to a field, without its lists and maps. */
export const keysTo = ({ steps }: Field): string[] => steps.filter((step) => step !== EACH)

/** How many lists and maps lie on the way. */
export const loopsTo = ({ steps }: Field): number => steps.filter((step) => step === EACH).length

/** From the root down to the field itself. */
export const lineage = (field: Field): Field[] => [...(field.parent ? lineage(field.parent) : []), field]

/** As part of a decision's id: without brackets, which a shell would expand. */
export const idOf = (field: Field): string => keysTo(field).join('.')

export const named = ({ steps }: Field): string => `\`${formatSteps(steps)}\``

export const allNamed = (fields: Field[], most = 6): string =>
  listedAsCode([...new Set(fields.map(({ steps }) => formatSteps(steps)))], most)
