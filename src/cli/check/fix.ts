import { writeCustomization } from '../../karmada/customization/export.ts'
import { readCustomizations, toDraft } from '../../karmada/customization/read.ts'
import type { TextFile } from '../../text/diagnostic.ts'
import { applyEdits } from '../../text/edits.ts'
import type { Host } from '../host.ts'
import { placeOf } from '../read/files.ts'
import { oneLine } from '../terminal.ts'
import { rewriteFile } from '../write-file.ts'
import type { CheckFinding } from './report.ts'

/** Each fix may bring another finding to light, but not without end. */
const MAX_FIXES = 100

/** An info may be wrong, so its fix is left to a person. */
export const fixOf = ({ severity, isAdvice, fix, inScript }: CheckFinding): CheckFinding['fix'] =>
  severity === 'info' || isAdvice ? undefined : (inScript?.fix ?? fix)

function withFix(text: string, finding: CheckFinding): string {
  const { inScript, operation, range } = finding
  const edits = fixOf(finding)?.edits ?? []
  if (!inScript?.fix || !operation || !range) return applyEdits(text, edits)
  const { customizations } = readCustomizations(text)
  const index = customizations.findLastIndex(
    ({ name, document }) => name === finding.customization && document.range.start.line <= range.start.line,
  )
  const owner = customizations[index]
  if (!owner) return text
  const scripts = { ...owner.scripts, [operation]: applyEdits(owner.scripts[operation] ?? '', edits) }
  return writeCustomization(text, index, { ...toDraft(owner), scripts })
}

/** One fix at a time, because each was proved on the text as it was reviewed. Resolves to the new text. */
export async function fixFile(
  file: TextFile,
  findingsIn: (text: string) => Promise<CheckFinding[]>,
  host: Host,
): Promise<string> {
  const texts = [file.text]
  let text = file.text
  let applied = ''
  while (texts.length <= MAX_FIXES) {
    host.progress?.(`${file.path}: fix ${texts.length}`)
    const findings = await findingsIn(text)
    const next = findings.find((finding) => fixOf(finding) && !texts.includes(withFix(text, finding)))
    if (!next) break
    text = withFix(text, next)
    texts.push(text)
    applied += `${placeOf(file.path, next.range?.start)}: fixed: ${oneLine(fixOf(next)?.title ?? '')} [${next.id}]\n`
  }
  if (text !== file.text) rewriteFile(file, text, host)
  host.stderr.write(applied)
  return text
}
