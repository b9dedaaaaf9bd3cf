import type { Plugin } from 'vite'

/** Radix names each of its functions and classes by a statement, which keeps the unused ones in the download. */
const naming = /^\s*(?:static \{\s*__name\(this, "\w+"\);\s*\}|__name\(\w+, "\w+"\);)$/gm

export const leanRadix = (): Plugin => ({
  name: 'rulepad:lean-radix',
  apply: 'build',
  transform: {
    filter: { id: /\/@radix-ui\/.*\.mjs$/ },
    handler: (code) => ({ code: code.replace(naming, ''), map: null }),
  },
})
