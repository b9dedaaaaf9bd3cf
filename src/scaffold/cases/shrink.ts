import type { Operation } from '../../karmada/operations.ts'
import { runScript } from '../../karmada/run.ts'
import type { Args } from '../../karmada/types.ts'
import { getIn, isSameJson, type Json, type Path, withIn } from '../../kube/json.ts'

import type { Field } from '../../resource/field.ts'
import { stepsOf } from '../../resource/steps.ts'
import { isRequired } from '../fields.ts'

/** These pass much of their input on untouched, so a smaller input rightly gives a smaller result. */
const passingOn: Operation[] = ['Retain', 'ReviseReplica', 'InterpretStatus', 'AggregateStatus']
/** These copy whole values, which they read no further. */
const copying: Operation[] = ['Retain', 'AggregateStatus']
/** A larger object is left partly as it is. */
const MAX_RUNS = 400

/** What makes an object, a status item, a condition or a container recognisable. */
function isIdentity([input, ...path]: Path): boolean {
  if (input === 'items' && path.length === 2) return true
  if (typeof path.at(-2) === 'number') return /^(name|type|status)$/.test(String(path.at(-1)))
  return /^(apiVersion|kind|spec|metadata(,name(space)?)?)$/.test(path.join())
}

/** Whether the CRD would refuse the result without this field of the input. */
function isNeededInResult(operation: Operation, [input, ...path]: Path, root: Field): boolean {
  const isReturned = input === 'items' || operation === 'Retain' || operation === 'ReviseReplica'
  return isReturned && isRequired(root.at(stepsOf(input === 'items' ? path.slice(1) : path)))
}

/** The input without what the script does not read. Of what it hands to `kube`, only that stays which counts. */
export function shrunk(operation: Operation, script: string, args: Args, root: Field): Args {
  const { results, reads = [] } = runScript(operation, script, args, { recordReads: true })
  const [read, entered] = [new Set<string>(), new Set<string>()]
  for (const { input, path } of reads) {
    const whole = [input === 'status' ? 'items' : input, ...path]
    for (const depth of whole.keys()) {
      read.add(JSON.stringify(whole.slice(0, depth + 1)))
      entered.add(JSON.stringify(whole.slice(0, depth)))
    }
  }

  let [smallest, runs] = [args as Json, 0]
  const answersAlike = (smaller: Json | undefined): boolean =>
    passingOn.includes(operation) ||
    (runs++ < MAX_RUNS && isSameJson(runScript(operation, script, smaller as Args).results, results))
  function cut(path: Path): void {
    const key = JSON.stringify(path)
    if (path.length > 1 && !read.has(key) && !isIdentity(path) && !isNeededInResult(operation, path, root)) {
      const smaller = withIn(smallest, path, undefined)
      if (answersAlike(smaller)) smallest = smaller ?? null
    }
    const value = getIn(smallest, path)
    const isCopied = read.has(key) && !entered.has(key) && copying.includes(operation)
    if (typeof value !== 'object' || !value || isCopied) return
    // From the end, so that the items before keep their places.
    const steps = Array.isArray(value) ? [...value.keys()].reverse() : Object.keys(value)
    for (const step of steps) cut([...path, step])
  }
  cut([])
  return smallest as Args
}
