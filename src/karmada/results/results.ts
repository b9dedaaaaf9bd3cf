import { aggregateErrors } from '../../kube/go-text.ts'
import { LuaTable, type LuaValue, typeOf } from '../../lua/values.ts'
import { componentsType, dependenciesType, requirementsType } from '../go-types/types.ts'
import { type Conversion, type Converted, convertObject, convertTable } from './convert.ts'
import { type Dependency, dependencyErrors, uniteDependencies } from './dependencies.ts'
import { Rejection, type RejectionKind } from './rejection.ts'

/** Turns one returned Lua value into a result, or throws a Rejection. */
type ResultReader = (value: LuaValue, conversion: Conversion) => Converted

/** Karmada prints gopher-lua's number for a type instead of its name. */
const typeNumbers = { nil: 0, boolean: 1, number: 2, string: 3, function: 4, userdata: 5, table: 7 }

const returnedInstead = (value: LuaValue, wanted: string): string =>
  `The script returned ${value === undefined ? 'nil' : `a ${typeOf(value)}`} where Karmada needs ${wanted}.`

const kindOf = (value: LuaValue): RejectionKind => (value === undefined ? 'nil' : 'type')

function wrongScalar(value: LuaValue, goName: string, wanted: string): Rejection {
  return new Rejection(
    `result type ${typeNumbers[typeOf(value)]} is not ${goName}`,
    returnedInstead(value, wanted),
    kindOf(value),
  )
}

/** Karmada's message says "requires" or "replica" whatever the result is. */
function expectTable(value: LuaValue, wanted: string, word = 'requires'): LuaTable {
  if (value instanceof LuaTable) return value
  throw new Rejection(
    `expect the returned ${word} type is table but got ${typeOf(value)}`,
    returnedInstead(value, wanted),
    kindOf(value),
  )
}

const noResult: Converted = { value: null, losses: [] }

const changedObject: ResultReader = (value, conversion) =>
  convertObject(expectTable(value, 'the object'), conversion)

/** By result key. */
export const resultReaders = {
  retained: changedObject,
  revised: changedObject,
  // AggregateStatus alone does not consult its input, so it loses even the object's own empty maps.
  aggregatedStatus: (value, { release }) => changedObject(value, { release }),

  status: (value, { release }) => convertTable(expectTable(value, 'a table', 'replica'), 'any', { release }),

  healthy(value) {
    if (typeof value !== 'boolean') throw wrongScalar(value, 'bool', '`true` or `false`')
    return { value, losses: [] }
  },

  replica(value) {
    if (typeof value !== 'number') throw wrongScalar(value, 'number', 'a number')
    // On amd64, Go's cast gives the lowest int32 for anything that does not fit.
    return { value: Math.abs(value) < 2 ** 31 ? value | 0 : -(2 ** 31), losses: [] }
  },

  requires(value, { release }) {
    if (value === undefined) return noResult
    return convertTable(expectTable(value, 'a table of requirements, or nil'), requirementsType, { release })
  },

  components(value, { release }) {
    if (value === undefined) return noResult
    if (!(value instanceof LuaTable)) {
      throw new Rejection(
        `expected result type 'table' or 'nil' from GetComponents, but got '${typeOf(value)}'`,
        undefined,
        'type',
      )
    }
    try {
      return convertTable(value, componentsType, { release })
    } catch (error) {
      if (!(error instanceof Rejection)) throw error
      throw new Rejection(
        `failed to convert lua table for components: ${error.message}`,
        error.hint,
        error.kind,
      )
    }
  },

  dependencies(value, { release }) {
    const converted = convertTable(expectTable(value, 'a list, even an empty one'), dependenciesType, {
      release,
    })
    const dependencies = converted.value as Dependency[]
    const errors = dependencyErrors(dependencies, release)
    if (errors.length) throw new Rejection(aggregateErrors(errors), undefined, 'invalid')
    return { ...converted, value: uniteDependencies(dependencies) }
  },
} satisfies Record<string, ResultReader>
