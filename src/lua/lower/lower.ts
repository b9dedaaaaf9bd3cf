import type { Script } from '../syntax/parse.ts'
import { lowerBlock } from './statements.ts'
import { Writer } from './writer.ts'

export interface Lowered extends Pick<Writer, 'constants' | 'statements'> {
  /**
   * Lua 5.3 for fengari, with each statement on its original line. It takes the globals `G`, the constants
   * `K`, and the tables `R` and `S` in which it notes returns and statements.
   */
  source: string
}

export function lower(script: Script, tracing: boolean): Lowered {
  const writer = new Writer(script, tracing)
  const body = lowerBlock(writer, script.chunk.body)
  const source = `local G,K,R,S=...;return function(...)${body}end`
  return { source, constants: writer.constants, statements: writer.statements }
}
