import { readFileSync } from 'node:fs'
import { expect, test } from 'vitest'
import { findingIds } from './finding-ids.ts'

test.each(Object.entries(findingIds))('docs/%s.md explains each of its ids', (page, ids) => {
  const manual = readFileSync(new URL(`../../docs/${page}.md`, import.meta.url), 'utf8')
  expect(ids.filter((id) => !manual.includes(`\`${id}\``) && !manual.includes(`### ${id}\n`))).toEqual([])
})
