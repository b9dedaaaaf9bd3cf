// A CRD's `rule` and `messageExpression`.
import type { Schema } from '../kube/schema.ts'
import { BOOL, optionalOf, STRING } from './checker/types.ts'
import { type Compilation, compile, type Program, type Purpose } from './compile.ts'
import { API_SERVER } from './dialects.ts'
import { type Evaluation, evaluate } from './evaluate.ts'
import { NONE, Optional } from './runtime/collections.ts'
import type { Effort } from './runtime/meter.ts'
import { CelError, type Result } from './runtime/values.ts'
import { declare, withResourceFields } from './schema/schema-types.ts'
import { fromSchema } from './schema/schema-values.ts'

/** The schema node that holds the rule. */
export interface RuleSite {
  schema: Schema
  /** The root, or an embedded resource. */
  isResource: boolean
  optionalOldSelf?: boolean
}

const RULE: Purpose = {
  compileFailure: 'compilation failed',
  planFailure: 'program instantiation failed',
  result: { type: BOOL, failure: 'cel expression must evaluate to a bool' },
}

const MESSAGE: Purpose = {
  compileFailure: 'messageExpression compilation failed',
  planFailure: 'messageExpression instantiation failed',
  result: { type: STRING, failure: 'messageExpression must evaluate to a string' },
}

/** Whether the server can give `self` a type at this node. */
export const isTypeable = (schema: Schema, isResource: boolean): boolean =>
  declare(schema, isResource) !== undefined

function compileAt(
  source: string,
  { schema, isResource, optionalOldSelf }: RuleSite,
  purpose: Purpose,
): Compilation {
  const self = declare(schema, isResource)
  if (!self) return { status: 'not-checked', reason: 'its schema has no CEL type' }
  const variables = new Map([
    ['self', self.type],
    ['oldSelf', optionalOldSelf ? optionalOf(self.type) : self.type],
  ])
  return compile(source, { dialect: API_SERVER, variables }, purpose, self)
}

const compiled = new WeakMap<Schema, Map<string, Compilation>>()

function cached(source: string, site: RuleSite, purpose: Purpose): Compilation {
  const known = compiled.get(site.schema) ?? new Map<string, Compilation>()
  const key = [purpose === RULE, site.isResource, Boolean(site.optionalOldSelf), source].join()
  const compilation = known.get(key) ?? compileAt(source, site, purpose)
  compiled.set(site.schema, known.set(key, compilation))
  return compilation
}

export const compileRule = (source: string, site: RuleSite): Compilation => cached(source, site, RULE)

export const compileMessageExpression = (source: string, site: RuleSite): Compilation =>
  cached(source, site, MESSAGE)

/** `oldSelf` is undefined on a create, and where the old object has nothing to pair with. */
export function runRule(
  program: Program,
  site: RuleSite,
  self: unknown,
  oldSelf?: unknown,
  effort?: Effort,
): Evaluation {
  const schema = site.isResource ? withResourceFields(site.schema) : site.schema
  const old = (): Result => {
    if (oldSelf === undefined || oldSelf === null || !program.names.has('oldSelf')) {
      return site.optionalOldSelf ? NONE : new CelError('no such attribute(s): oldSelf')
    }
    return site.optionalOldSelf ? new Optional(fromSchema(oldSelf, schema)) : fromSchema(oldSelf, schema)
  }
  return evaluate(program, () => [fromSchema(self, schema), old()], effort)
}
