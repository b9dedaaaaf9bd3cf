import { examples } from '../examples/catalog.ts'
import { loadExample } from '../views/import/example.ts'

const [first] = examples

const workspace = first && (await loadExample(first))
// The cases' files hold nothing that the cases lack, and would double their size.
if (workspace?.view === 'karmada')
  workspace.cases = workspace.cases.map(({ source: _, ...testCase }) => testCase)

export const ready: unknown = first && { [first.id]: workspace }
