import { describe } from 'vitest'
import { testInterpretations } from './testing/recorded.ts'

describe.each(['operations', 'kube', 'built-in', 'files'])('as karmadactl answered: %s', (name) => {
  testInterpretations(new URL(`./recorded/${name}.jsonl`, import.meta.url), 1)
})
