/** GitHub refuses a longer comment. It counts characters, and bytes are never fewer. */
const MAX_BYTES = 65_536
const NOTE =
  '\nParts of this report are left out, so that it fits in a comment. `--format text` prints it all.\n'

const FENCED = /^(`{3,}).*\n([\s\S]*?)^\1$/gm
const fits = (text: string): boolean => Buffer.byteLength(text + NOTE) <= MAX_BYTES

const withShortBlocks = (markdown: string, most: number): string =>
  markdown.replace(FENCED, (block, fence: string, content: string) =>
    content.length <= most
      ? block
      : `${block.slice(0, block.indexOf('\n') + most).toWellFormed()}\n…\n${fence}`,
  )

/** Keeps a report within the limit of a comment. Long blocks give way first, then long links, then the end. */
export function fitComment(markdown: string): string {
  if (Buffer.byteLength(markdown) <= MAX_BYTES) return markdown
  const withoutLinks = markdown.replace(/^\[.*\]\(.{1000,}\)\n/gm, '')
  const shortened = [markdown, withoutLinks].flatMap((text) =>
    [8000, 2000, 500].map((most) => withShortBlocks(text, most)),
  )
  const fitting = shortened.find(fits)
  if (fitting) return fitting + NOTE

  let kept = ''
  for (const [piece] of withShortBlocks(withoutLinks, 500).matchAll(
    new RegExp(`(?:${FENCED.source}|^.*)\\n`, 'gm'),
  )) {
    if (!fits(kept + piece)) break
    kept += piece
  }
  return kept + NOTE
}
