import { readFileSync } from 'node:fs'
import { expect, test } from 'vitest'
import { crdFindingIds } from '../../crd/finding-ids.ts'
import { placementFindingIds } from '../../placement/finding-ids.ts'

test.each([
  ['crd', crdFindingIds],
  ['placement', placementFindingIds],
])('%s.md lists exactly the findings that there are', (page, ids) => {
  const text = readFileSync(new URL(`../../../docs/${page}.md`, import.meta.url), 'utf8')
  const firstCells = text.slice(text.indexOf('## Findings')).match(/^\| `.*?\|/gm)

  expect(
    firstCells
      .join()
      .match(/[a-z-]+(?=`)/g)
      .sort(),
  ).toEqual(ids.toSorted())
})
