import { type Plugin, runnerImport } from 'vite'

/** Imports the first example while building, so that a first visit need not download the importer. */
export const firstExample = (): Plugin => ({
  name: 'rulepad:first-example',
  apply: 'build',
  load: {
    filter: { id: /\/src\/ui\/store\/ready-examples\.ts$/ },
    async handler() {
      const { module } = await runnerImport<{ ready: unknown }>('./src/site/imported-example.ts', {
        logLevel: 'error',
      })
      return `export const readyExamples = ${JSON.stringify(module.ready)}`
    },
  },
})
