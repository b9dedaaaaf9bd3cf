import type { FunctionDeclaration } from 'luaparse'
import { operations } from '../../karmada/operations.ts'
import { rangeOf } from '../../lua/syntax/tree.ts'
import type { Fix } from '../../text/diagnostic.ts'
import type { TextEdit } from '../../text/edits.ts'
import { nearest } from '../../text/nearest.ts'
import type { Check, Sighting } from '../check.ts'
import { exitCause, rejectionCause } from '../probing/failure.ts'
import { NOTHING, returnFixes } from '../probing/nil-fixes.ts'
import { indentUnit, insert, replace } from '../source/edits.ts'
import { reachesEnd } from '../source/flow.ts'
import { startOf } from '../source/nodes.ts'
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
    const { source, given } = lab
    const { error } = given.run
    if (error?.stage !== 'rejected') return
    const exit = source.returnOn(error.line)
    yield {
      range: source.rangeFor(exit),
      message: `Karmada refuses the returned value (${error.message}).${error.hint ? ` ${error.hint}` : ''}`,
      fails: true,
      certain: true,
      cause: rejectionCause(exit, given.run),
      fix: () => lab.firstCure(returnFixes(source, exit), (run) => !run(given.args).error),
    }
  },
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
    message: `Karmada calls the global function \`${wanted}\`, but ${found}. It fails, or runs one that another script left in the VM.`,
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
    message: `The function can reach its end without a \`return\`. It then gives nil, which ${effect}.`,
    fails: !acceptsNil,
    cause: exitCause(),
    fix: isMechanical ? fixWith(addLast) : undefined,
  }
}
