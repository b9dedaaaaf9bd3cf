import { join } from 'node:path'
import { bundledFolder } from '../../karmada/chain/kinds.ts'
import { readCustomizations } from '../../karmada/customization/read.ts'
import { describeDiagnostic, isError, type TextFile } from '../../text/diagnostic.ts'
import type { ChainFlags } from '../flags.ts'
import { CommandError, type Host } from '../host.ts'
import { isFolder } from './paths.ts'
import { findFiles, isRulesFile } from './project.ts'

export const joined = (files: TextFile[]): string => files.map(({ text }) => text).join('\n---\n')

/** The customizations files in a Karmada checkout, or in any folder. */
export async function readBundled({ bundled }: ChainFlags, host: Host): Promise<TextFile[]> {
  if (bundled === undefined) return []
  const inCheckout = join(bundled, bundledFolder)
  const files = await findFiles([isFolder(inCheckout, host.cwd) ? inCheckout : bundled], host)
  const rules = files.filter(isRulesFile)
  if (rules.length === 0) throw new CommandError(`--bundled: "${bundled}" holds no customizations.yaml`)
  const read = await Promise.all(rules.map((file) => file.read()))
  for (const { path, text, error } of read) {
    const fault = error ?? readCustomizations(text).diagnostics.find(isError)
    if (fault) throw new CommandError(`--bundled: ${path}: ${describeDiagnostic(fault)}`)
  }
  return read
}
