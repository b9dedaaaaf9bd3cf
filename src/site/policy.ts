import type { Plugin } from 'vite'

/** StyLua needs WebAssembly, and Monaco colours text with inline styles. */
const POLICY = [
  "default-src 'self'",
  "script-src 'self' 'wasm-unsafe-eval'",
  "style-src 'self' 'unsafe-inline'",
  "img-src 'self' data:",
  "object-src 'none'",
  "base-uri 'none'",
  "form-action 'none'",
].join('; ')

export const policyTag: string = `<meta http-equiv="Content-Security-Policy" content="${POLICY}" />`

/** Only in a build: the development server relies on inline scripts. */
export const contentSecurityPolicy = (): Plugin => ({
  name: 'rulepad:content-security-policy',
  apply: 'build',
  transformIndexHtml: (html) => html.replace(/<meta charset[^>]*>/, `$&\n    ${policyTag}`),
})
