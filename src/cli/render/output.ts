export const RENDERED_HEADING = '# Written by `rulepad render`, which replaces this file on its next run.\n'

/** What `--out` wrote is no template, even if it lies among them. */
export const isRendered = (text: string): boolean => text.startsWith(RENDERED_HEADING.trimEnd())
