import { fileURLToPath } from 'node:url'
import react from '@vitejs/plugin-react'
import { VitePWA } from 'vite-plugin-pwa'
import { defineConfig, type ViteUserConfig } from 'vitest/config'
import { firstExample } from './src/site/first-example.ts'
import { leanMonaco } from './src/site/lean-monaco.ts'
import { leanRadix } from './src/site/lean-radix.ts'
import { licenses } from './src/site/licenses.ts'
import { manual } from './src/site/manual.ts'
import { contentSecurityPolicy } from './src/site/policy.ts'

const notices = licenses()

const inSite = (file: string): string => fileURLToPath(new URL(`src/site/${file}`, import.meta.url))

const app: ViteUserConfig = {
  base: './',
  resolve: {
    alias: [
      { find: 'fengari-web', replacement: inSite('fengari-core.ts') },
      // fengari's virtual machine imports these to read and write programs, which Rulepad never asks of it.
      { find: /^(?:\.\/l(?:parser|lex|dump|undump)\.js|os)$/, replacement: inSite('nothing.ts') },
    ],
  },
  optimizeDeps: {
    include: ['fengari/src/lua.js'],
    rolldownOptions: { transform: { define: { 'process.env.FENGARICONF': 'undefined' } } },
  },
  plugins: [
    react(),
    leanMonaco(),
    leanRadix(),
    firstExample(),
    contentSecurityPolicy(),
    manual(),
    notices.write,
    VitePWA({
      injectRegister: false,
      manifest: false,
      workbox: {
        globPatterns: ['**/*'],
        // Pages that embed Rulepad always get the script of the current release.
        globIgnores: ['embed.js'],
        maximumFileSizeToCacheInBytes: 6 * 2 ** 20,
        navigateFallback: null,
        ignoreURLParametersMatching: [/./],
        clientsClaim: true,
      },
    }),
  ],
  worker: {
    format: 'es',
    plugins: () => [notices.collect()],
    rolldownOptions: {
      // What the first result needs compresses better in two files than in twenty.
      output: {
        codeSplitting: {
          groups: [
            { name: 'yaml', test: /kube\/documents\.ts$/ },
            { name: 'karmada', test: /engines\/karmada\.ts$/ },
          ],
        },
      },
    },
  },
  build: {
    outDir: 'dist/app',
    modulePreload: { polyfill: false },
    chunkSizeWarningLimit: 4500,
    reportCompressedSize: false,
  },
  test: { include: ['src/**/*.test.ts'], isolate: false, maxWorkers: '100%', testTimeout: 30_000 },
}

const embed: ViteUserConfig = {
  publicDir: false,
  build: {
    outDir: 'dist/app',
    emptyOutDir: false,
    lib: { entry: 'src/embed/element.ts', formats: ['iife'], name: 'rulepad', fileName: () => 'embed.js' },
  },
}

const library: ViteUserConfig = {
  publicDir: false,
  // Node takes a tenth of a short run to find and scan the eighty files of these CommonJS packages.
  ssr: { noExternal: ['yaml', 'fengari-web'] },
  plugins: [licenses([]).write],
  build: {
    ssr: true,
    outDir: 'dist/lib',
    rolldownOptions: {
      input: {
        index: 'src/index.ts',
        crd: 'src/views/crd/library.ts',
        placement: 'src/views/placement/library.ts',
        cli: 'src/cli/main.ts',
        thread: 'src/cli/thread.ts',
      },
      output: { chunkFileNames: 'chunks/[name]-[hash].js' },
    },
  },
}

export default defineConfig(({ mode }) => ({ library, embed })[mode] ?? app)
