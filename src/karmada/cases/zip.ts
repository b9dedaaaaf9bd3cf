import { strToU8, zipSync } from 'fflate'
import type { Draft, TestCase } from '../model.ts'
import { repositoryFiles } from './layout.ts'

/** The CRD goes in too, because a case's verdict may depend on it. */
export function repositoryZip(draft: Draft, cases: readonly TestCase[], crd = ''): Uint8Array<ArrayBuffer> {
  const files = Object.entries(repositoryFiles(draft, cases, crd)).map(([path, text]) => [
    path,
    strToU8(text),
  ])
  return zipSync(Object.fromEntries(files))
}
