import type { Operation } from '../../karmada/operations.ts'
import type { Args, Results } from '../../karmada/types.ts'
import { formatPath, getIn, isObject, isSameJson, type Json, type Path } from '../../kube/json.ts'
import { compareQuantities, parseQuantity } from '../../kube/quantity.ts'

type Value = Json | undefined

/** Go prints these where a script would write nothing. */
export const isBlank = (value: Value): boolean =>
  !value || (typeof value === 'object' && Object.keys(value).length === 0)

/** A script may word a condition as it likes. */
const isWording = (key: string): boolean => /^(reason|message|last(Probe|Transition|Update)Time)$/.test(key)

const identityOf = (entry: Value): Value => getIn(entry, ['name']) || getIn(entry, ['type'])

/** Where `rule` has put something that was not there `before`, and `script` has not. Additions are no loss. */
function lacking(rule: Value, script: Value, before: Value, path: Path = []): Path[] {
  if (isBlank(rule) || isSameJson(rule, before)) return []
  if (isObject(rule)) {
    const below = Object.keys(rule)
      .filter((key) => !isWording(key))
      .flatMap((key) => lacking(rule[key], getIn(script, [key]), getIn(before, [key]), [...path, key]))
    return script === undefined && path.length > 2 && below.length > 0 ? [path] : below
  }
  if (!Array.isArray(rule)) return rule === script ? [] : [path]
  const [scripts = [], befores = []] = [script, before].map((list) => (Array.isArray(list) ? list : []))
  const isKept = (entry: Json): boolean => {
    const old = befores.find((other) => isSameJson(identityOf(other) ?? other, identityOf(entry) ?? entry))
    return [undefined, ...scripts].some((other) => lacking(entry, other, old).length === 0)
  }
  return rule.every(isKept) ? [] : [path]
}

export function isSmaller(amount: Value, than: Value): boolean {
  const [a, b] = [amount, than].map((value) => parseQuantity(String(value ?? 0)))
  return !!a && !!b && !('error' in a) && !('error' in b) && compareQuantities(a, b) < 0
}

const code = (path: Path): string => `\`${formatPath(path)}\``

type Judge = (rule: Results, script: Results, args: Args) => string[]

/** By operation: what the rule's answer has and the script's lacks, each in a few words. */
export const losses: Partial<Record<Operation, Judge>> = {
  Retain: (rule, script, { desired }) => lacking(rule.retained, script.retained, desired).map(code),

  ReviseReplica: (rule, script, { desired }) =>
    lacking(rule.revised, script.revised, desired)
      .filter((path) => isSameJson(getIn(script.revised, path), getIn(desired, path)))
      .map(code),

  InterpretReplica(rule, script) {
    const requests = ['requires', 'resourceRequest']
    const names = Object.keys(getIn(rule, requests) ?? {})
    return [
      ...(rule.replica && !script.replica ? ['the count'] : []),
      ...names
        .filter((name) => isSmaller(getIn(script, [...requests, name]), getIn(rule, [...requests, name])))
        .map((name) => `the ${name} request`),
      ...Object.keys(getIn(rule, ['requires', 'nodeClaim']) ?? {})
        .filter((key) => getIn(script, ['requires', 'nodeClaim', key]) === undefined)
        .map((key) => code(['nodeClaim', key])),
    ]
  },

  AggregateStatus(rule, script, { desired }) {
    const [wanted, got, before] = [rule.aggregatedStatus, script.aggregatedStatus, desired].map((object) =>
      getIn(object, ['status']),
    )
    return lacking(wanted, got, before, ['status']).map(code)
  },

  InterpretHealth: (rule, script) => (rule.healthy === false && script.healthy ? ['a health test'] : []),

  InterpretDependency(rule, script) {
    const namesIn = ({ dependencies }: Results): string[] =>
      (Array.isArray(dependencies) ? dependencies : []).map((each) =>
        `the ${getIn(each, ['kind'])} ${getIn(each, ['name']) ?? ''}`.trim(),
      )
    const kept = new Set(namesIn(script))
    return namesIn(rule).filter((name) => !kept.has(name))
  },
}
