import { examples } from '../examples/catalog.ts'
import { loadExample } from '../views/import/example.ts'

const [first] = examples

export const ready: unknown = first && { [first.id]: await loadExample(first) }
