import { type Span, type SpanDiagnostic, YamlError } from './problem.ts'

/** Spaces that web pages and word processors leave behind, and that YAML takes for letters. */
export const FALSE_SPACE = /[\u00a0\u2000-\u200b\u202f\u2060\u3000\ufeff]/

/** Unquoted text that parses, but not as its author meant. */
export const SUSPECT_TEXT = new RegExp(`(?:^-?|:)${FALSE_SPACE.source}|^[“”‘’„].*[“”‘’]$`)

export function falseSpaceMessage(character: string): string {
  const code = `U+${character.charCodeAt(0).toString(16).toUpperCase().padStart(4, '0')}`
  const name = /[\u200b\u2060\ufeff]/.test(character) ? 'an invisible character' : 'a non-breaking space'
  return `This is ${name} (${code}), which YAML does not count as a space. Web pages and chat tools leave these behind.`
}

/** Kubernetes would silently misread these. A false indent is refused; the rest may be meant, so they only warn. */
export function checkTypography(text: string, span: Span): SpanDiagnostic | undefined {
  const suspect = SUSPECT_TEXT.exec(text)?.[0]
  if (suspect === undefined) return undefined
  const last = suspect.slice(-1)
  if (FALSE_SPACE.test(last)) {
    if (!suspect.startsWith(':')) throw new YamlError(falseSpaceMessage(last), span)
    return { id: 'false-space', severity: 'warning', message: falseSpaceMessage(last), ...span }
  }
  return {
    id: 'curly-quotes',
    severity: 'warning',
    message: 'Curly quotes are not quotes in YAML: they become part of the text.',
    ...span,
    fix: { title: 'Use straight quotes', edits: [{ ...span, text: JSON.stringify(text.slice(1, -1)) }] },
  }
}
