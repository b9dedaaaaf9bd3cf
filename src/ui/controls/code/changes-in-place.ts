import type { DiffLine } from '../../../text/line-diff.ts'

/** A list may stand at the indentation of its key, so a dash counts as a little deeper. */
const depthOf = (text: string): number => (/^ *-?/.exec(text) as RegExpExecArray)[0].length

/** In Kubernetes' lists, these keys say which item it is. */
const ITEM_NAME = /^ *(?:name|type|clusterName):/

/** Of a diff of block YAML, the changed lines, the keys that lead to them, and the names of their list items. */
export function changesInPlace(lines: DiffLine[]): DiffLine[] {
  const parents = new Map<DiffLine, DiffLine | undefined>()
  const kept = new Set<DiffLine>()
  const open: DiffLine[] = []
  for (const line of lines) {
    if (line.text.trim())
      open.length = open.findLastIndex(({ text }) => depthOf(text) < depthOf(line.text)) + 1
    parents.set(line, open.at(-1))
    if (line.text.trim()) open.push(line)
    if (line.change !== 'same') for (const each of [...open, line]) kept.add(each)
  }
  return lines.filter((line) => {
    const parent = parents.get(line)
    return (
      kept.has(line) || (parent && kept.has(parent) && /^ *- /.test(parent.text) && ITEM_NAME.test(line.text))
    )
  })
}
