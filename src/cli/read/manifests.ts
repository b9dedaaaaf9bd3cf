import { basename } from 'node:path'
import { CUSTOMIZATIONS_FILE } from '../../karmada/cases/folder.ts'
import { customizationRole, readCustomizations, webhookRole } from '../../karmada/customization/read.ts'
import { readInput } from '../../kube/input.ts'
import { policyRole } from '../../policy/kinds.ts'
import { isError, type TextFile } from '../../text/diagnostic.ts'
import { crdRole } from '../../views/given-files.ts'
import type { Gap, Located } from './files.ts'
import { isRulesFile, type ProjectFile } from './project.ts'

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
  /** The documents in `rules` that are no customizations, CRDs or policies. */
  passedOver?: Gap[]
}

const kinds = { rules: customizationRole, webhooks: webhookRole, crds: crdRole, policies: policyRole }

export async function readManifests(files: ProjectFile[]): Promise<Required<Manifests>> {
  const manifests: Required<Manifests> = {
    all: [],
    rules: [],
    crds: [],
    errors: [],
    gaps: [],
    passedOver: [],
  }
  for (const file of files.filter(({ isManifest }) => isManifest)) {
    const { path, text, bytes, error } = await file.read()
    const mayHoldRules =
      isRulesFile(file) ||
      /ResourceInterpreterCustomization|luaScript/i.test(text) ||
      (error && Buffer.from(bytes).includes('luaScript'))
    if (error) {
      manifests[mayHoldRules ? 'errors' : 'gaps'].push({ ...error, path })
      continue
    }
    manifests.all.push({ path, text, file })
    if (text.includes('CustomResourceDefinition')) manifests.crds.push(text)
    if (!mayHoldRules && !/CustomResourceDefinition|openAPIV3Schema/.test(text)) continue

    const { used, diagnostics, notChecked } = readInput(text, kinds)
    const faults = diagnostics.filter(isError)
    // A chart's values or a patch may speak of customizations and be no Kubernetes object.
    const isOtherYaml =
      used.rules.length === 0 &&
      basename(path) !== CUSTOMIZATIONS_FILE &&
      faults.every(({ id }) => id === 'not-an-object')
    const isRules = mayHoldRules && !(isOtherYaml && faults.length > 0)
    if (isRules) manifests.rules.push({ path, text, file })
    const isReported = isRules && readCustomizations(text).diagnostics.some(isError)
    if (faults[0] && !isReported) manifests.gaps.push({ ...faults[0], path })
    if (isRulesFile(file) || used.rules.length > 0)
      manifests.passedOver.push(...notChecked.map((gap) => ({ ...gap, path })))
  }
  return manifests
}
