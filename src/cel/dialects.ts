import type { Type } from './checker/types.ts'
import { arithmetic } from './library/arithmetic.ts'
import { authorization } from './library/authorization.ts'
import { cluster } from './library/cluster.ts'
import { conversions, durationOfInt } from './library/conversions.ts'
import { formatting } from './library/format.ts'
import { type Clauses, HUB_CLAUSES, SERVER_CLAUSES } from './library/format-clauses.ts'
import { lists, sets } from './library/lists.ts'
import { namedFormats } from './library/named-formats.ts'
import { network } from './library/network.ts'
import { mapInsertion, mixedOrdering, operators } from './library/operators.ts'
import { optionals } from './library/optionals.ts'
import { quantities } from './library/quantities.ts'
import { regex } from './library/regex.ts'
import { looseSemver, semver } from './library/semver.ts'
import { stringReversal, strings } from './library/strings.ts'
import { time } from './library/time.ts'
import { urls } from './library/urls.ts'
import { type Definition, indexByName, type Overload } from './overloads.ts'
import type { Syntax } from './syntax/parse.ts'

/** CEL as one program sets it up. */
export interface Dialect extends Syntax {
  functions: () => ReadonlyMap<string, Overload[]>
  clauses: Clauses
  /** Checks literals and works out constants while compiling. */
  isEager: boolean
  /** Whether `x.or(y)` and `x.orValue(y)` give `x` when it is no optional. If not, they fail. */
  fallbacksTakeAnything: boolean
}

export interface Environment {
  dialect: Dialect
  variables: ReadonlyMap<string, Type>
}

const SHARED = [
  operators,
  arithmetic,
  conversions,
  time,
  strings,
  regex,
  lists,
  optionals,
  urls,
  quantities,
  network,
  semver,
]

function library(own: (() => Definition | Definition[])[]): Dialect['functions'] {
  let functions: Map<string, Overload[]> | undefined
  return () => {
    functions ??= indexByName([...SHARED, ...own].flatMap((definitions) => definitions()))
    return functions
  }
}

/** What kube-apiserver 1.34 opens to new rules: the libraries of 1.33. */
export const API_SERVER: Dialect = {
  functions: library([
    () => formatting(SERVER_CLAUSES),
    () => namedFormats('before-1.35'),
    mixedOrdering,
    sets,
    mapInsertion,
    looseSemver,
    durationOfInt,
    authorization,
  ]),
  clauses: SERVER_CLAUSES,
  hasTwoVariableLoops: true,
  hasQuotedFields: false,
  isEager: true,
  fallbacksTakeAnything: true,
}

/** Open Cluster Management's placement controller. */
export const HUB: Dialect = {
  functions: library([() => formatting(HUB_CLAUSES), () => namedFormats('current'), stringReversal, cluster]),
  clauses: HUB_CLAUSES,
  hasTwoVariableLoops: false,
  hasQuotedFields: true,
  isEager: false,
  fallbacksTakeAnything: false,
}
