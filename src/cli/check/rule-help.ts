import { findingIds } from '../../text/finding-ids.ts'

const pages = import.meta.glob<string>('../../../docs/*.md', { query: '?raw', import: 'default' })

/** A page explains an id under a heading of its own, in a row of a table, or in a sentence. */
function explanationIn(page: string, id: string): string {
  const [, section] = new RegExp(`^### ${id}\\n+([\\s\\S]*?)(?=^##|(?![\\s\\S]))`, 'm').exec(page) ?? []
  const line = page.split('\n').find((each) => each.includes(`\`${id}\``)) ?? ''
  const cells = line.startsWith('|')
    ? line.split(/(?<!\\)\|/).filter((cell) => !cell.includes(`\`${id}\``))
    : [line]
  return (section ?? cells.join(' ')).trim()
}

/** What the manual says of an id, as Markdown. Its links are dropped, because they lead to other pages of it. */
export async function helpFor(id: string): Promise<string> {
  const [name] = Object.entries(findingIds).find(([, ids]) => ids.some((each) => each === id)) ?? []
  const page = (await pages[`../../../docs/${name}.md`]?.()) ?? ''
  return explanationIn(page, id).replace(/\[([^\]]*)\]\([^)\s]*\)/g, '$1') || id
}
