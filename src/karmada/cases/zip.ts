import { strToU8, zipSync } from 'fflate'
import type { Draft, TestCase } from '../model.ts'
import { repositoryFiles } from './layout.ts'

export function repositoryZip(draft: Draft, cases: readonly TestCase[]): Uint8Array<ArrayBuffer> {
  const files = Object.entries(repositoryFiles(draft, cases)).map(([path, text]) => [path, strToU8(text)])
  return zipSync(Object.fromEntries(files))
}
