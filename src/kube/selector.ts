import { aggregateErrors, goQuote } from './go-text.ts'
import { labelValueErrors, qualifiedNameErrors } from './names.ts'

export interface SelectorRequirement {
  key: string
  operator: string
  values?: string[]
}

export interface LabelSelector {
  matchLabels?: Record<string, string>
  matchExpressions?: SelectorRequirement[]
}

const takesValues = (operator: string): boolean => operator === 'In' || operator === 'NotIn'
const takesNoValues = (operator: string): boolean => operator === 'Exists' || operator === 'DoesNotExist'

const invalid = (path: string, value: string, detail: string): string =>
  `${path}: Invalid value: ${goQuote(value)}: ${detail}`

function requirementsOf({ matchLabels, matchExpressions }: LabelSelector): SelectorRequirement[] {
  return [
    ...Object.entries(matchLabels ?? {}).map(([key, value]) => ({ key, operator: 'In', values: [value] })),
    ...(matchExpressions ?? []),
  ]
}

function requirementErrors({ key, operator, values = [] }: SelectorRequirement): string[] {
  if (!takesValues(operator) && !takesNoValues(operator)) {
    return [`${goQuote(operator)} is not a valid label selector operator`]
  }
  const errors: string[] = []
  const add = (path: string, value: string, details: string[]): void => {
    if (details.length > 0) errors.push(invalid(path, value, details.join('; ')))
  }
  add('key', key, qualifiedNameErrors(key))
  if (takesValues(operator) && values.length === 0) {
    errors.push("values: Invalid value: null: for 'in', 'notin' operators, values set can't be empty")
  }
  if (takesNoValues(operator) && values.length > 0) {
    errors.push(
      `values: Invalid value: ${JSON.stringify(values)}: values set must be empty for exists and does not exist`,
    )
  }
  for (const [i, value] of values.entries()) add(`values[${i}][${key}]`, value, labelValueErrors(value))
  return errors
}

/** What a controller reports when it tries to use the selector: the faults of its first bad requirement. */
export function selectorError(selector: LabelSelector): string | undefined {
  const errors = requirementsOf(selector)
    .map(requirementErrors)
    .find((list) => list.length > 0)
  return errors && aggregateErrors(errors)
}

/** What API validation reports: every fault, each with its field. */
export function validateSelector(selector: LabelSelector, path: string): string[] {
  const badKey = (at: string, key: string): string[] =>
    qualifiedNameErrors(key).map((detail) => invalid(at, key, detail))
  const badValue = (at: string, value: string): string[] =>
    labelValueErrors(value).map((detail) => invalid(at, value, detail))

  const errors = Object.entries(selector.matchLabels ?? {}).flatMap(([key, value]) => [
    ...badKey(`${path}.matchLabels`, key),
    ...badValue(`${path}.matchLabels`, value),
  ])
  for (const [i, { key, operator, values = [] }] of (selector.matchExpressions ?? []).entries()) {
    const at = `${path}.matchExpressions[${i}]`
    if (takesValues(operator)) {
      if (values.length === 0) {
        errors.push(`${at}.values: Required value: must be specified when \`operator\` is 'In' or 'NotIn'`)
      }
    } else if (!takesNoValues(operator)) {
      errors.push(invalid(`${at}.operator`, operator, 'not a valid selector operator'))
    } else if (values.length > 0) {
      errors.push(
        `${at}.values: Forbidden: may not be specified when \`operator\` is 'Exists' or 'DoesNotExist'`,
      )
    }
    errors.push(...badKey(`${at}.key`, key))
    for (const [j, value] of values.entries()) errors.push(...badValue(`${at}.values[${j}]`, value))
  }
  return errors
}

/** The first requirement that the labels fail, or undefined when the selector matches. */
export function unmetRequirement(
  selector: LabelSelector,
  labels: Record<string, string>,
): SelectorRequirement | undefined {
  return requirementsOf(selector).find(({ key, operator, values = [] }) => {
    const value = Object.hasOwn(labels, key) ? labels[key] : undefined
    const found = value !== undefined && (takesNoValues(operator) || values.includes(value))
    return found !== (operator === 'In' || operator === 'Exists')
  })
}

/** In the syntax of `kubectl get -l`. */
export function formatRequirement({ key, operator, values = [] }: SelectorRequirement): string {
  if (takesNoValues(operator)) return operator === 'Exists' ? key : `!${key}`
  if (values.length === 1) return `${key}${operator === 'In' ? '=' : '!='}${values[0]}`
  return `${key} ${operator.toLowerCase()} (${values.join(',')})`
}
