import { diffArrays } from 'diff/lib/diff/array.js'

/** One line of a block's value, and the lines of the file that give it. Only `>` joins several. */
interface Line {
  text: string
  written: string[]
}

/** `>` joins neighbours of this kind with a space, and drops one blank line between them. */
const folds = (text: string): boolean => /^[^ \t]/.test(text)

function readLines(body: string[], indent: number, isFolded: boolean): Line[] {
  const lines: Line[] = []
  let last: Line | undefined
  for (const written of body) {
    const text = written.slice(indent)
    const continues = isFolded && folds(text) && last && folds(last.text)
    if (continues && last && lines.at(-1) === last) {
      last.text += ` ${text}`
      last.written.push(written)
      continue
    }
    if (continues) lines.pop()
    lines.push({ text, written: [written] })
    if (text) last = lines.at(-1)
  }
  return lines
}

/** An edited line keeps the breaks that folding hid in it, where the words before or after them are unchanged. */
function refold(text: string, earlier: Line | undefined, indent: string): string[] {
  const pieces = earlier?.written.map((written) => written.slice(indent.length)) ?? []
  const [head, tail]: [string[], string[]] = [[], []]
  let rest = text
  while (pieces.length > 1 && rest.startsWith(`${pieces[0]} `) && folds(rest.slice(`${pieces[0]} `.length))) {
    rest = rest.slice(`${pieces[0]} `.length)
    head.push(...pieces.splice(0, 1))
  }
  while (pieces.length > 1 && rest.endsWith(` ${pieces.at(-1)}`) && folds(rest)) {
    rest = rest.slice(0, -` ${pieces.at(-1)}`.length)
    tail.unshift(...pieces.splice(-1))
  }
  return [...head, rest, ...tail].map((piece) => piece && indent + piece)
}

/**
 * A `|` or `>` block, as written from its header to its last line, changed to hold `wanted`. Lines that
 * stay the same keep their bytes. `column` is that of its key, and `step` the file's indentation.
 */
export function rewriteBlock(raw: string, wanted: string, column: number, step: number): string {
  const [header = '|', ...body] = raw.split('\n')
  const isFolded = header.startsWith('>')
  const stated = /^.[-+]?(\d)/.exec(header)?.[1]
  const seen = body.find((line) => line.trim())?.search(/[^ ]/)
  const width = stated ? column + Number(stated) : (seen ?? column + step)
  const indent = ' '.repeat(width)
  const earlier = readLines(body, width, isFolded)

  const texts = wanted.replace(/\n$/, '').split('\n')
  const lines: Line[] = []
  let replaced: Line[] = []
  const changes = diffArrays(
    earlier.map(({ text }) => text),
    texts,
    { maxEditLength: 1000 },
  )
  for (const { added, removed, value } of changes ?? [{ added: true, removed: false, value: texts }]) {
    const old = added ? [] : earlier.splice(0, value.length)
    if (added) lines.push(...value.map((text, i) => ({ text, written: refold(text, replaced[i], indent) })))
    else if (!removed) lines.push(...old)
    replaced = removed ? old : []
  }

  let last = ''
  const written = lines.flatMap(({ text, written }) => {
    const needsGap = isFolded && folds(text) && folds(last)
    last = text || last
    return needsGap ? ['', ...written] : written
  })
  const indentation = stated ?? (/^\n*[ \t]/.test(wanted) ? width - column : '')
  const keeps = /^.\d?\+/.test(header) || wanted.endsWith('\n\n')
  const chomping = wanted.endsWith('\n') ? (keeps ? '+' : '') : '-'
  return [header.replace(/^(.)[-+\d]*/, `$1${indentation}${chomping}`), ...written].join('\n')
}
