import { basename } from 'node:path'
import { CUSTOMIZATIONS_FILE } from '../../karmada/cases/folder.ts'
import type { TextFile } from '../../text/diagnostic.ts'
import type { Gap, Located } from './files.ts'
import type { ProjectFile } from './project.ts'

export interface Manifests {
  /** Every file that could be read. */
  all: (TextFile & { file: ProjectFile })[]
  /** Those that should hold customizations. Other YAML, such as an unrelated Helm template, may be anything. */
  rules: Manifests['all']
  /** The texts that may hold CRDs. */
  crds: string[]
  /** The files that should hold customizations and cannot be read. */
  errors: Located[]
  /** The other files that cannot be read. */
  gaps: Gap[]
}

export const isRulesFile = ({ isNamed, path }: ProjectFile): boolean =>
  isNamed || basename(path) === CUSTOMIZATIONS_FILE

export async function readManifests(files: ProjectFile[]): Promise<Manifests> {
  const manifests: Manifests = { all: [], rules: [], crds: [], errors: [], gaps: [] }
  for (const file of files.filter(({ isManifest }) => isManifest)) {
    const { path, text, bytes, error } = await file.read()
    const isRules =
      isRulesFile(file) ||
      /ResourceInterpreterCustomization|luaScript/i.test(text) ||
      (error && Buffer.from(bytes).includes('luaScript'))
    if (error) {
      manifests[isRules ? 'errors' : 'gaps'].push({ ...error, path })
      continue
    }
    manifests.all.push({ path, text, file })
    if (isRules) manifests.rules.push({ path, text, file })
    if (text.includes('CustomResourceDefinition')) manifests.crds.push(text)
  }
  return manifests
}
