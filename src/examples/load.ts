import { importFiles } from '../views/import/import-files.ts'
import type { InputFile } from '../views/import/sort.ts'
import { blankWorkspaces, type Workspace } from '../workspace/workspace.ts'
import type { Example } from './catalog.ts'

const texts = import.meta.glob<string>('./*/*/**/*.yaml', { query: '?raw', import: 'default' })

const filesOf = ({ view, id }: Example): Promise<InputFile[]> =>
  Promise.all(
    Object.entries(texts)
      .filter(([name]) => name.startsWith(`./${view}/${id}/`))
      .map(async ([name, read]) => ({ name, text: await read() })),
  )

/** An example is opened as a user's own files would be. */
export async function loadExample(example: Example): Promise<Workspace> {
  const { workspace, problems } = importFiles(await filesOf(example), blankWorkspaces[example.view])
  if (workspace?.view === 'karmada' && example.view === 'karmada') {
    const samples = { ...workspace.samples, replicas: example.replicas }
    return { ...workspace, operation: example.operation, samples }
  }
  if (workspace?.view === 'placement' && example.view === 'placement')
    return { ...workspace, now: example.now }
  if (workspace) return workspace
  throw new Error(`The example ${example.id} does not import: ${problems[0]?.message}`)
}
