import { expect, test } from 'vitest'
import { fitComment } from './comment-limit.ts'

const section = (name, lines) => `#### ${name}\n\n\`\`\`\`diff\n${'+ é ```\n'.repeat(lines)}\`\`\`\`\n\n`
const many = (count, each) => Array.from({ length: count }, (_, i) => each(i)).join('')

test('a short report is left as it is', () => {
  expect(fitComment(section('a', 10))).toBe(section('a', 10))
})

test.each([
  ['one huge block', section('first', 50_000) + section('last', 1), '#### last'],
  [
    'long links',
    many(30, (i) => `${section(i, 1)}[Open](<https://example.com/#${'a'.repeat(5000)}>)\n\n`),
    '#### 29',
  ],
  ['thousands of sections', many(5000, (i) => section(i, 3)), '#### 500'],
  ['thousands of lines', `# Title\n${many(9000, (i) => `- verdict ${i}\n`)}`, '# Title'],
])('a report with %s fits, closes its blocks and says that it was cut', (_, markdown, kept) => {
  const text = fitComment(markdown)
  expect(Buffer.byteLength(text)).toBeLessThanOrEqual(65_536)
  expect(text.match(/^````$/gm)?.length).toBe(text.match(/^````diff$/gm)?.length)
  expect(text).toContain(kept)
  expect(text).toMatch(/left out.*\n$/)
})
