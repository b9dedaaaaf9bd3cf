import { compileRule, runRule } from '../rule.ts'

/** What a rule comes to: its value, its error, its refusal, or why it is not checked. */
export function answer(rule, { schema = { type: 'object' }, self = {}, oldSelf = undefined, ...rest } = {}) {
  const site = { schema, isResource: false, ...rest }
  const compilation = compileRule(rule, site)
  if (compilation.status !== 'compiled') return compilation
  const { cost, ...outcome } = runRule(compilation.program, site, self, oldSelf)
  return outcome.status === 'value' ? outcome.value : outcome
}

export function programOf(rule, schema = { type: 'object' }, isResource = false) {
  const compilation = compileRule(rule, { schema, isResource })
  if (compilation.status !== 'compiled')
    throw new Error(`${rule}: ${compilation.message ?? compilation.reason}`)
  return compilation.program
}
