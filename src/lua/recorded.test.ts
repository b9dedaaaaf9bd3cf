import { testInterpretations } from '../karmada/testing/recorded.ts'

testInterpretations(new URL('./recorded/lua.jsonl', import.meta.url), 1)
