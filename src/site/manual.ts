import { readdirSync, readFileSync } from 'node:fs'
import { Marked } from 'marked'
import { gfmHeadingId } from 'marked-gfm-heading-id'
import type { Plugin } from 'vite'
import { policyTag } from './policy.ts'

/** Links between Markdown files become links between pages, which all sit in one folder. */
const pageAddress = (href: string): string =>
  href.includes('://')
    ? href
    : href
        .replace(/^(?:\.\.\/)?README\.md/, 'index.md')
        .replace(/^docs\//, '')
        .replace(/\.md(?=#|$)/, '.html')

const markdown = new Marked(gfmHeadingId(), {
  walkTokens(token) {
    if (token.type === 'link' || token.type === 'image') token.href = pageAddress(token.href)
  },
})

/** Gives each cell its column's heading, which a narrow screen shows in place of the table's head. */
function withHeadings(table: string): string {
  const headings = [...table.matchAll(/<th\b.*?>(.*?)<\/th>/g)].map(([, html = '']) =>
    html.replace(/<.*?>/g, ''),
  )
  let cell = 0
  return table.replace(/<td\b/g, () => `<td data-heading="${headings[cell++ % headings.length]}"`)
}

function page(file: string): string {
  const body = markdown.parse(readFileSync(file, 'utf8'), { async: false })
  const title = /<h1.*?>(.*)<\/h1>/.exec(body)?.[1]?.replace(/<.*?>/g, '')
  return `<!doctype html>
<html lang="en">
<meta charset="utf-8" />
${policyTag}
<meta name="viewport" content="width=device-width, initial-scale=1" />
<title>${title} | Rulepad manual</title>
<link rel="icon" href="../icon.svg" />
<link rel="stylesheet" href="manual.css" />
<nav><a href="../">Playground</a> <a href="index.html">Manual</a></nav>
<main>${body.replace(/<table>.*?<\/table>/gs, withHeadings).replaceAll('<pre>', '<pre tabindex="0">')}</main>
</html>
`
}

const PAGES_MODULE = 'virtual:manual-pages'

const titleOf = (file: string): string =>
  /^# (.*)/m.exec(readFileSync(file, 'utf8'))?.[1]?.replaceAll('`', '') ?? file

const manualPages = (): { title: string; address: string }[] => [
  { title: 'Overview', address: 'index.html' },
  ...readdirSync('docs')
    .filter((name) => name.endsWith('.md'))
    .map((name) => ({ title: titleOf(`docs/${name}`), address: pageAddress(name) })),
]

/** Ships the README and docs/ with the site, so that findings can link to them, offline too. */
export const manual = (): Plugin => ({
  name: 'rulepad:manual',
  resolveId: (id) => (id === PAGES_MODULE ? `\0${id}` : undefined),
  load: (id) =>
    id === `\0${PAGES_MODULE}` ? `export const manualPages = ${JSON.stringify(manualPages())}` : undefined,
  generateBundle() {
    const emit = (name: string, source: string | Uint8Array): void =>
      void this.emitFile({ type: 'asset', fileName: `docs/${name}`, source })
    emit('index.html', page('README.md'))
    emit(
      'manual.css',
      ['src/ui/theme.css', 'src/site/manual.css'].map((file) => readFileSync(file)).join('\n'),
    )
    for (const name of readdirSync('docs')) {
      if (name.endsWith('.md')) emit(pageAddress(name), page(`docs/${name}`))
      else emit(name, readFileSync(`docs/${name}`))
    }
  },
})
