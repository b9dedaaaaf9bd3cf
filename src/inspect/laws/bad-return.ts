// Finds an entry function that is missing or can end without a value, and a returned value that Karmada refuses.
// Admission only compiles a script, so it accepts all of these.
//
//   if obj.status ~= nil then return obj.status end    -- and nothing after it
import { operations } from '../../karmada/operations.ts'
import type { FunctionDeclaration, Node } from '../../lua/syntax/nodes.ts'
import { rangeOf } from '../../lua/syntax/tree.ts'
import type { Fix } from '../../text/diagnostic.ts'
import type { TextEdit } from '../../text/edits.ts'
import { nearest } from '../../text/nearest.ts'
import {
  causeOfFailure,
  exitCause,
  failuresLacking,
  failuresOf,
  isSureToExist,
} from '../evidence/failures.ts'
import { placesRead } from '../evidence/places-read.ts'
import { NOTHING, returnFixes } from '../fixes/nil-fixes.ts'
import type { ReviewedScript } from '../reviewed-script.ts'
import type { Law, Violation } from '../rule.ts'
import { reasonOf } from '../search/difference.ts'
import type { Trial } from '../search/input.ts'
import { changed, describePlace } from '../search/places.ts'
import { indentUnit, insert, replace } from '../source/edits.ts'
import { reachesEnd } from '../source/flow.ts'
import type { Source } from '../source/source.ts'

export const badReturn: Law = {
  id: 'bad-return',
  title: 'Karmada refuses what is returned',
  lesson: 'The script still passes admission.',

  *find(source) {
    const last = source.chunk.body.at(-1)
    if (!source.entryName) yield missingEntry(source)
    else if (last?.type === 'ReturnStatement' && last.arguments.length > 0) {
      yield {
        range: source.rangeFor(last),
        message: "Karmada takes a value that is returned at the top level in place of the function's result.",
        cause: exitCause(),
        choices: [{ title: 'Remove this return', edits: [replace(last, '')] }],
      }
    }
    if (source.entry) yield* emptyExits(source, source.entry)
  },

  *check(script) {
    const { source, exploration } = script
    const refused = [
      ...failuresLacking(script, undefined).map(({ trial }) => trial),
      ...exploration.distinct.filter((trial) => isOwnFault(source, trial) && isSureToExist(script, trial)),
    ]
    const explained = failuresOf(script).flatMap(({ lack, cause }) => (lack ? cause : []))
    for (const trial of refused)
      if (!explained.includes(causeOfFailure(source, trial.run))) yield* refusalOf(source, trial)
    for (const trial of explained.includes('hole') ? [] : withListsReversed(script))
      if (trial.run.error?.rejection === 'hole') yield* refusalOf(source, trial)
  },
}

/** A list that keeps the indexes of a filtered one has a hole only if an early item is left out. */
function* withListsReversed(script: ReviewedScript): Generator<Trial> {
  const { source, operation } = script
  const isLoopVariable = (node: Node): boolean =>
    node.type === 'Identifier' && source.scopes.variableOf(node)?.kind === 'loop'
  if (!source.all('IndexExpression').some((node) => source.isTarget(node) && isLoopVariable(node.index)))
    return
  for (const start of script.starts) {
    for (const place of placesRead(script, start)) {
      const { input, path, value } = place
      if (!Array.isArray(value) || value.length < 2) continue
      const { holder, field } = describePlace(operation, start.args, place)
      yield script.trial(
        `${holder} with ${field} in reverse order`,
        changed(start.args, input, path, value.toReversed()),
      )
    }
  }
}

/** Whether a refusal is due to how the script builds its value, so that no guess in its input is to blame. */
function isOwnFault(source: Source, { run: { error } }: Trial): boolean {
  if (error?.rejection !== 'type')
    return ['hole', 'mixed-keys', 'shared-table', 'invalid'].includes(error?.rejection ?? '')
  return (
    source.returnOn(error.line)?.arguments.every((value) => source.flow.fieldsOf(value).length === 0) ?? false
  )
}

function* refusalOf(source: Source, trial: Trial): Generator<Violation> {
  const { origin, name, run } = trial
  if (run.error?.stage !== 'rejected') return
  const exit = source.returnOn(run.error.line)
  yield {
    range: source.rangeFor(exit),
    message: `Karmada refuses the value returned${origin === 'call' ? '' : ` for ${name}`} (${reasonOf(run)}).`,
    advice: run.error.hint,
    fails: true,
    severity: origin === 'generated' ? 'warning' : 'error',
    cause: causeOfFailure(source, run),
    shownBy: trial,
    fixes: () => returnFixes(source, exit),
  }
}

function missingEntry(source: Source): Violation {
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
    severity: 'error',
    message: `Karmada calls the global function \`${wanted}\`, but ${found}.`,
    advice: 'The call fails, or runs a function that another script left in the VM.',
    fixes: () => {
      if (asLocal?.declaration && source.assignedTo(asLocal.declaration)) {
        const { declaredBy } = asLocal
        const edit = replace(declaredBy, source.textOf(declaredBy).replace(/^local\s+/, ''))
        return [{ title: 'Make it global', edits: [edit] }]
      }
      if (!misnamed || !source.isGlobal(misnamed)) return []
      return [
        {
          title: `Change to ${wanted}`,
          edits: source.usesOf(misnamed).map((use) => replace(use.node, wanted)),
        },
      ]
    },
  }
}

function* emptyExits(source: Source, entry: FunctionDeclaration): Generator<Violation> {
  const { operation } = source
  const acceptsNil = operation === 'InterpretComponent'
  const effect = acceptsNil ? 'Karmada takes as "no components"' : 'Karmada refuses'
  const value = operations[operation].changesObject ? source.parameterName(0) : NOTHING[operation]
  const fixWith = (edit: (statement: string) => TextEdit) => (): Fix[] =>
    value ? [{ title: `Return ${value}`, edits: [edit(`return ${value}`)] }] : []

  for (const exit of source.returns().filter((node) => node.arguments.length === 0)) {
    yield {
      range: source.rangeFor(exit),
      message: `This returns nil, which ${effect}.`,
      fails: !acceptsNil,
      cause: exitCause(exit),
      fixes: fixWith((statement) => replace(exit, statement)),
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
    fixes: isMechanical ? fixWith(addLast) : undefined,
  }
}
