import type { Script } from '../syntax/parse.ts'
import { lowerBlock } from './statements.ts'
import { Writer } from './writer.ts'

/** The functions of runtime/helpers.ts that lowered code calls. */
export const helperNames = [
  'enter',
  'concat',
  'build',
  'bundle',
  'index',
  'store',
  'receiver',
  'operate',
  'bound',
  'varargs',
  'detach',
  'record',
] as const

export interface Lowered extends Pick<Writer, 'constants' | 'statements'> {
  /**
   * Lua 5.3 for fengari, with each statement on its original line. It takes the globals `G`, the constants
   * `K`, the tables `R` and `S` in which it notes returns and statements, and the helpers.
   */
  source: string
}

export function lower(script: Script, tracing: boolean): Lowered {
  const writer = new Writer(script, tracing)
  const body = lowerBlock(writer, script.chunk.body)
  const source = `local G,K,R,S,${helperNames.join(',')}=...;return function(...)${body}end`
  return { source, constants: writer.constants, statements: writer.statements }
}
