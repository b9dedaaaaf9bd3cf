import { existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import path from 'node:path'
import { test } from 'node:test'
import { expect as impatient } from 'playwright/test'
import sirv from 'sirv'
import { builtSite, host } from '../../support/static-host.mjs'
import { cache, chromiumPage, run } from './tools.mjs'

const expect = impatient.configure({ timeout: 60_000 })
const folder = path.join(cache, 'docusaurus')
const IN_THE_MANUAL = 'https://example.com/rulepad/'

/** A site made of the manual's own snippets. */
function sources() {
  const manual = readFileSync('docs/embedding.md', 'utf8')
  const snippet = (pattern) => pattern.exec(manual)[1]
  const embed = snippet(/````md\n(.*?)````/s).replace(/^# .*/m, snippet(/<pre><code>(.*?)\n<\/code>/s))
  const dependencies = {
    '@docusaurus/core': '3.10.2',
    '@docusaurus/preset-classic': '3.10.2',
    react: '19',
    'react-dom': '19',
  }
  return {
    'package.json': JSON.stringify({ private: true, dependencies }),
    'docusaurus.config.js': `export default {
      title: 'Docs', url: 'https://docs.example.com', baseUrl: '/',
      presets: [['classic', { docs: { routeBasePath: '/' }, blog: false }]],
      ${snippet(/```js\n(.*?)```/s)}
    }`,
    'docs/index.md': `# Health\n\n${embed}\n${embed.replace('phase: Ready', 'phase: Pending')}`,
  }
}

function buildUnlessBuilt() {
  mkdirSync(path.join(folder, 'docs'), { recursive: true })
  for (const [name, text] of Object.entries(sources())) {
    const file = path.join(folder, name)
    if (existsSync(file) && readFileSync(file, 'utf8') === text) continue
    rmSync(path.join(folder, 'build'), { recursive: true, force: true })
    writeFileSync(file, text)
  }
  if (existsSync(path.join(folder, 'build/index.html'))) return
  run('install Docusaurus', ['npm', 'install', '--ignore-scripts', '--no-audit', '--no-fund'], {
    cwd: folder,
  })
  run('build the Docusaurus site', ['npx', 'docusaurus', 'build'], { cwd: folder })
}

test("Docusaurus: the manual's recipe gives two embeds from another origin, light and dark", async (t) => {
  buildUnlessBuilt()
  const rulepad = await host(sirv(builtSite))
  const files = sirv(path.join(folder, 'build'))
  const html = readFileSync(path.join(folder, 'build/index.html'), 'utf8').replaceAll(
    IN_THE_MANUAL,
    rulepad.url,
  )
  const docs = await host((request, response) =>
    request.url === '/'
      ? response.setHeader('content-type', 'text/html').end(html)
      : files(request, response),
  )
  t.after(rulepad.close)
  t.after(docs.close)

  const page = await chromiumPage(t, { viewport: { width: 1366, height: 1600 } })
  const errors = []
  page.on('pageerror', (error) => errors.push(error.message))
  await page.goto(docs.url)
  const frames = [0, 1].map((index) => page.locator('rulepad-embed iframe').nth(index).contentFrame())
  await expect(frames[0].getByRole('main')).toContainText('healthy: true')
  await expect(frames[1].getByRole('main')).toContainText('healthy: false')
  await expect(page.locator('rulepad-embed pre:visible')).toHaveCount(0)

  const expectTheme = (theme) =>
    Promise.all(frames.map((frame) => expect(frame.locator('html')).toHaveAttribute('data-theme', theme)))
  await expectTheme('light')
  await page.getByRole('button', { name: /dark and light/ }).click()
  await expectTheme('dark')
  await page.reload()
  await expect(frames[0].getByRole('main')).toContainText('healthy: true')
  await expectTheme('dark')
  expect(errors).toEqual([])
})
