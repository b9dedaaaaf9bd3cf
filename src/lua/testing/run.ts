import { toText } from '../bytes.ts'
import { toLuaString } from '../values.ts'
import { Vm } from '../vm.ts'

/** Runs `body` as a function of `obj`, which starts on line 1. */
export const run = (body, options = {}, obj = undefined) =>
  new Vm().run(`function F(obj) ${body} end`, 'F', [obj], 1, options)

/** The first four results of a script's function `F`, or its error, as corners.jsonl records them. */
export function answerOf(script, options = {}) {
  const { values, error } = new Vm().run(script, 'F', [], 4, options)
  const answer = error
    ? `ERR ${error.message}`
    : values.map((value) => toText(toLuaString(value))).join(' | ')
  return answer.replace(/0x[0-9a-f]{8,}/g, '0x0')
}
