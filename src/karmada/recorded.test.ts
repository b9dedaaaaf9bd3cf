import { describe } from 'vitest'
import { testInterpretations } from './testing/recorded.ts'

const differing = [
  'replica/two spellings of one map field are merged',
  'round-trip/star key overwrites the first sibling',
  'observed/object with a top-level items field',
]

describe.each(['operations', 'kube', 'built-in', 'files', 'releases'])('as Karmada answered: %s', (name) => {
  testInterpretations(new URL(`./recorded/${name}.jsonl`, import.meta.url), differing)
})
