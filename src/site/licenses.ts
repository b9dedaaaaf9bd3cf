import { readdirSync, readFileSync } from 'node:fs'
import type { Plugin } from 'vite'

/** These reach the site inside the service worker, unseen by the bundler. */
const PREBUNDLED = ['workbox-core', 'workbox-precaching', 'workbox-routing', 'workbox-strategies']

function noticeOf(folder: string): string {
  const { name, version, license } = JSON.parse(readFileSync(`${folder}/package.json`, 'utf8'))
  const texts = readdirSync(folder)
    .filter((file) => /^(?:licen[cs]e|copying|notice|thirdpartynotices)/i.test(file))
    .map((file) => readFileSync(`${folder}/${file}`, 'utf8').trim())
  const source = `Source: the npm package ${name}`
  return [`${name} ${version} (${license})\n${source}`, ...texts].join('\n\n')
}

/** Writes licenses.txt. The Worker is bundled apart, so `collect` must be among its plugins too. */
export function licenses(prebundled = PREBUNDLED): { collect: () => Plugin; write: Plugin } {
  const folders = new Set(prebundled.map((name) => `node_modules/${name}`))
  const collect = (): Plugin => ({
    name: 'rulepad:collect-licenses',
    renderChunk(_code, { moduleIds }) {
      for (const id of moduleIds) {
        const folder = /^[^\0].*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(id)?.[0]
        if (folder) folders.add(folder)
      }
    },
  })
  const write: Plugin = {
    ...collect(),
    generateBundle() {
      const notices = [...new Set([...folders].map(noticeOf))].sort()
      const source = ['Rulepad includes the software below.', ...notices].join(`\n\n${'-'.repeat(80)}\n\n`)
      this.emitFile({ type: 'asset', fileName: 'licenses.txt', source: `${source}\n` })
    },
  }
  return { collect, write }
}
