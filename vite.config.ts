import react from '@vitejs/plugin-react'
import { defineConfig, type ViteUserConfig } from 'vitest/config'

const app: ViteUserConfig = {
  base: './',
  plugins: [react()],
  worker: { format: 'es' },
  build: { outDir: 'dist/app', chunkSizeWarningLimit: 4500, reportCompressedSize: false },
  test: { include: ['src/**/*.test.ts'], testTimeout: 30_000 },
}

const library: ViteUserConfig = {
  publicDir: false,
  build: {
    ssr: true,
    outDir: 'dist/lib',
    rolldownOptions: {
      input: {
        index: 'src/index.ts',
        crd: 'src/crd/index.ts',
        placement: 'src/placement/index.ts',
        cli: 'src/cli/main.ts',
      },
      output: { chunkFileNames: 'chunks/[name]-[hash].js' },
    },
  },
}

export default defineConfig(({ mode }) => (mode === 'library' ? library : app))
