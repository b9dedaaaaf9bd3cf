import { describe, expect, test } from 'vitest'
import { readCases, testInterpretations } from '../karmada/testing/recorded.ts'
import { parse } from './syntax/parse.ts'
import { answerOf } from './testing/run.ts'

const karmadactl = new URL('./recorded/lua.jsonl', import.meta.url)

describe('karmadactl', () => {
  testInterpretations(karmadactl, ['table.sort/ties in a list of twenty'])

  test("syntax errors have Karmada's wording", () => {
    const broken = readCases(karmadactl).filter((c) => /^(<string> |compile error)/.test(c.expect.error))
    expect(broken.length).toBeGreaterThan(40)
    expect(broken.map((c) => parse(c.script).error?.message)).toEqual(broken.map((c) => c.expect.error))
  })
})

describe('gopher-lua, with and without tracing', () => {
  const corners = readCases(new URL('./recorded/corners.jsonl', import.meta.url))

  for (const { script, answer, differs } of corners) {
    const declare = differs ? test.fails : test
    declare(script, () => {
      expect([answerOf(script), answerOf(script, { trace: true })]).toEqual([answer, answer])
    })
  }
})
