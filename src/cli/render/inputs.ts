import type { TextFile } from '../../text/diagnostic.ts'

export const RENDERED_HEADING = '# Written by `rulepad render`, which replaces this file on its next run.\n'

/** What `--out` wrote is no template, even if it lies among them. */
export const isRendered = (text: string): boolean => text.startsWith(RENDERED_HEADING.trimEnd())

/** A folder also holds YAML that is no manifest, such as a chart's values. */
export const mayHoldObjects = ({ text }: TextFile): boolean =>
  /\b(apiVersion|kind)\b/.test(text) && !isRendered(text)

/** Either half is enough, so that a slip in the other is still found. */
export const mayHoldPolicies = ({ text }: TextFile): boolean =>
  /policy\.karmada\.io\/|kind"?: *"?(Cluster)?(Propagation|Override)Policy/.test(text)
