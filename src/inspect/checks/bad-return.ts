import { operations } from '../../karmada/operations.ts'
import type { Run } from '../../karmada/types.ts'
import type { FunctionDeclaration, Node } from '../../lua/syntax/nodes.ts'
import { isCall, rangeOf } from '../../lua/syntax/tree.ts'
import type { Fix } from '../../text/diagnostic.ts'
import type { TextEdit } from '../../text/edits.ts'
import { nearest } from '../../text/nearest.ts'
import type { Check, Sighting } from '../check.ts'
import { variationsAt } from '../generate/variations.ts'
import { reasonOf } from '../probing/difference.ts'
import { exitCause, rejectionCause } from '../probing/failure.ts'
import { changed, describePlace, representatives } from '../probing/inputs.ts'
import type { Lab, ProbeRun } from '../probing/lab.ts'
import { NOTHING, returnFixes } from '../probing/nil-fixes.ts'
import { indentUnit, insert, replace } from '../source/edits.ts'
import { reachesEnd } from '../source/flow.ts'
import { calleeOf, startOf } from '../source/nodes.ts'
import type { Source } from '../source/source.ts'

export const badReturn: Check = {
  *lint(source) {
    const last = source.chunk.body.at(-1)
    const hasTopLevelResult = last?.type === 'ReturnStatement' && last.arguments.length > 0
    if (!source.entryName) yield missingEntry(source)
    else if (hasTopLevelResult) {
      yield {
        range: source.rangeFor(last),
        message: "Karmada takes a value that is returned at the top level in place of the function's result.",
        cause: exitCause(),
        fix: () => ({ title: 'Remove this return', edits: [replace(last, '')] }),
      }
    }
    if (source.entry) yield* emptyExits(source, source.entry)
  },

  *review(lab) {
    const { origin, run } = lab.given
    // A nil from a sample's or a generated object is a missing field, and a wrong type may be a wrong guess.
    const isMissingField = run.error?.rejection === 'nil' && origin !== 'call'
    if (!isMissingField && (!lab.isGuess || isOwnFault(lab.source, run))) yield* refusalOf(lab, lab.given)
  },

  /** A list that keeps the indexes of a filtered one has a hole only if an early item is left out. */
  *probe(lab) {
    const { source, given, kind, operation } = lab
    if (
      !source.all('IndexExpression').some((node) => source.isTarget(node) && isLoopIndex(source, node.index))
    )
      return
    const read = lab.placesRead()
    const reversals = representatives(read).flatMap((place) => {
      const { input, path, value } = place
      const { holder, field } = describePlace(operation, given.args, place)
      const name = `${holder} with ${field} in reverse order`
      return Array.isArray(value) && value.length > 1
        ? { name, args: changed(given.args, input, path, value.toReversed()) }
        : []
    })
    const inFirstItems = read.filter(
      ({ path }) => path.includes(0) && !path.some((step) => typeof step === 'number' && step > 0),
    )
    const changes = inFirstItems
      .filter((place) => !lab.notebook.isAlone && lab.isFirst('hole', place.input, place.path, lab.isGuess))
      .flatMap((place) => [...variationsAt(kind, operation, given.args, place)].slice(0, 3))
    for (const { name, args } of [...reversals, ...changes]) {
      const trial = lab.probe(name, args)
      if (trial.run.error?.rejection === 'hole') yield* refusalOf(lab, trial)
    }
  },
}

/** A loop's variable, unless it is the key of a map. */
function isLoopIndex(source: Source, node: Node): boolean {
  const variable = node.type === 'Identifier' ? source.scopes.variableOf(node) : undefined
  const [iterator] = variable?.declaredBy.type === 'ForGenericStatement' ? variable.declaredBy.iterators : []
  const isPairs = iterator && isCall(iterator) && calleeOf(iterator) === 'pairs'
  return (
    variable?.kind === 'loop' && !(isPairs && /^(k|key|name|type)$|[a-z](Key|Name|Type)$/.test(variable.name))
  )
}

/** Whether a refusal is due to how the script builds its value, whatever the types in its input. */
function isOwnFault(source: Source, { error }: Run): boolean {
  if (error?.rejection !== 'type')
    return ['hole', 'mixed-keys', 'shared-table', 'invalid'].includes(error?.rejection ?? '')
  return (
    source.returnOn(error.line)?.arguments.every((value) => source.flow.fieldsOf(value).length === 0) ?? false
  )
}

function* refusalOf(lab: Lab, trial: ProbeRun): Generator<Sighting> {
  const { source, given } = lab
  const { error } = trial.run
  if (error?.stage !== 'rejected') return
  const exit = source.returnOn(error.line)
  const isGiven = trial === given && !lab.isGuess
  const subject = isGiven && given.origin === 'call' ? '' : ` for ${trial.name}`
  yield {
    range: source.rangeFor(exit),
    message: `Karmada refuses the value returned${subject} (${reasonOf(trial.run)}).`,
    advice: error.hint,
    fails: true,
    certain: isGiven,
    cause: rejectionCause(exit, trial.run),
    trial: subject ? trial : undefined,
    fix: () => lab.firstCure(returnFixes(source, exit), (run) => !run(trial.args).error),
  }
}

function missingEntry(source: Source): Sighting {
  const wanted = operations[source.operation].luaFunction
  const names = source
    .all('FunctionDeclaration')
    .flatMap(({ identifier }) => (identifier?.type === 'Identifier' ? identifier : []))
  const asLocal = source.scopes.variables.find(({ name, owner }) => name === wanted && owner === source.chunk)
  const near = nearest(
    wanted,
    names.map(({ name }) => name),
  )
  // The operation's own name is a common slip: InterpretStatus for ReflectStatus.
  const misnamed = names.find(({ name }) => name === near || name === source.operation)
  const found = asLocal
    ? `\`${wanted}\` is local`
    : misnamed
      ? `this one is named \`${misnamed.name}\``
      : 'the script defines none'
  return {
    range: source.rangeFor(asLocal?.declaration ?? misnamed),
    certain: true,
    message: `Karmada calls the global function \`${wanted}\`, but ${found}.`,
    advice: 'The call fails, or runs a function that another script left in the VM.',
    fix: () => {
      if (asLocal?.declaration && source.assignedTo(asLocal.declaration)) {
        const { declaredBy } = asLocal
        return {
          title: 'Make it global',
          edits: [replace(declaredBy, source.textOf(declaredBy).replace(/^local\s+/, ''))],
        }
      }
      if (!misnamed || !source.isGlobal(misnamed)) return undefined
      return {
        title: `Change to ${wanted}`,
        edits: source.usesOf(misnamed).map((use) => replace(use.node, wanted)),
      }
    },
  }
}

function* emptyExits(source: Source, entry: FunctionDeclaration): Generator<Sighting> {
  const { operation } = source
  const acceptsNil = operation === 'InterpretComponent'
  const effect = acceptsNil ? 'Karmada takes as "no components"' : 'Karmada refuses'
  const value = operations[operation].changesObject ? source.parameterName(0) : NOTHING[operation]
  const fixWith = (edit: (statement: string) => TextEdit) => (): Fix | undefined =>
    value ? { title: `Return ${value}`, edits: [edit(`return ${value}`)] } : undefined

  for (const exit of source.returns().filter((node) => node.arguments.length === 0)) {
    yield {
      range: source.rangeFor(exit),
      message: `This returns nil, which ${effect}.`,
      fails: !acceptsNil,
      cause: exitCause(startOf(exit)),
      fix: fixWith((statement) => replace(exit, statement)),
    }
  }
  if (!reachesEnd(source, entry.body)) return
  const { end } = rangeOf(entry)
  const start = { line: end.line, column: end.column - 'end'.length }
  const beforeEnd = source.text.split('\n')[start.line - 1]?.slice(0, start.column - 1) ?? ''
  const addLast = (statement: string): TextEdit =>
    insert(
      start,
      beforeEnd.trim() === '' ? `${indentUnit(source)}${statement}\n${beforeEnd}` : `${statement} `,
    )
  // A function that never returns anything has built its result somewhere: an empty one would hide that.
  const isMechanical = operations[operation].changesObject || source.returns().length > 0
  yield {
    range: { start, end },
    message: `The function can reach its end without a \`return\` and give nil, which ${effect}.`,
    fails: !acceptsNil,
    cause: exitCause(),
    fix: isMechanical ? fixWith(addLast) : undefined,
  }
}
