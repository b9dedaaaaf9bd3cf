import { targetKey } from '../../karmada/customization/conflicts.ts'
import { writeCustomizations } from '../../karmada/customization/export.ts'
import { readCustomizations, toDraft } from '../../karmada/customization/read.ts'
import type { Draft } from '../../karmada/model.ts'
import type { TextFile } from '../../text/diagnostic.ts'
import { applyEdits } from '../../text/edits.ts'
import type { Host } from '../host.ts'
import { placeOf } from '../read/files.ts'
import { oneLine } from '../terminal.ts'
import { rewriteFile } from '../write-file.ts'
import type { CheckFinding } from './report.ts'

/** Each fix may bring another finding to light, but not without end. */
const MAX_ROUNDS = 100

/** An info may be wrong, so its fix is left to a person. */
export const fixOf = ({ severity, isAdvice, fix, inScript }: CheckFinding): CheckFinding['fix'] =>
  severity === 'info' || isAdvice ? undefined : (inScript?.fix ?? fix)

interface Round {
  text: string
  fixed: CheckFinding[]
}

/** What `--fix` has been through in one file, so that two fixes cannot undo each other for ever. */
class Fixer {
  /** Why a proved fix could not be written, by its script. */
  readonly refusals = new Map<string, string>()
  readonly #seen = new Set<string>()

  /** A fix was proved on the scripts of its kind as they were reviewed, so each kind gets one in a round. */
  inScripts(text: string, findings: CheckFinding[]): Round | undefined {
    const { customizations } = readCustomizations(text)
    const chosen = new Map<string, { index: number; draft: Draft; finding: CheckFinding; name: string }>()
    for (const finding of findings) {
      const { inScript, operation, range } = finding
      const named = customizations.filter(({ name }) => name === finding.customization)
      // The script of an alias stands above its customization.
      const owner =
        named.findLast(({ document }) => document.range.start.line <= (range?.start.line ?? 0)) ?? named[0]
      if (!inScript?.fix || !operation || !owner || chosen.has(targetKey(owner))) continue
      const index = customizations.indexOf(owner)
      const name = `${owner.name} ${operation}`
      const script = owner.scripts[operation] ?? ''
      const fixed = applyEdits(script, inScript.fix.edits)
      if (this.refusals.has(name) || this.#seen.has(`${index} ${fixed}`)) continue
      this.#seen.add(`${index} ${script}`)
      const draft = { ...toDraft(owner), scripts: { ...owner.scripts, [operation]: fixed } }
      chosen.set(targetKey(owner), { index, draft, finding, name })
    }

    type Chosen = NonNullable<ReturnType<typeof chosen.get>>
    const write = (some: Chosen[]): ReturnType<typeof writeCustomizations> =>
      writeCustomizations(
        text,
        customizations.map((_, index) => some.find((each) => each.index === index)?.draft),
      )
    const all = [...chosen.values()]
    if (all.length === 0) return undefined
    const written = write(all)
    if ('text' in written) return { text: written.text, fixed: all.map(({ finding }) => finding) }
    // One script that cannot be written must not hold up the others.
    const refused = all.flatMap((each) => {
      const alone = write([each])
      return 'refusal' in alone ? { ...each, ...alone } : []
    })
    for (const { name, refusal } of refused.length > 0
      ? refused
      : all.map((each) => ({ ...each, ...written })))
      this.refusals.set(name, refusal)
    return this.inScripts(text, findings)
  }

  /** Any other fix is an edit of the file, and may bear on all of it. */
  inFile(text: string, findings: CheckFinding[]): Round | undefined {
    this.#seen.add(text)
    for (const finding of findings.filter(({ inScript }) => !inScript?.fix)) {
      const fixed = applyEdits(text, finding.fix?.edits ?? [])
      if (!this.#seen.has(fixed)) return { text: fixed, fixed: [finding] }
    }
    return undefined
  }
}

/** Fixes, reviews again and fixes again, until nothing is left to fix. Resolves to the new text. */
export async function fixFile(
  file: TextFile,
  findingsIn: (text: string) => Promise<CheckFinding[]>,
  host: Host,
): Promise<string> {
  const fixer = new Fixer()
  const applied: string[] = []
  let { text } = file
  for (let count = 1; count <= MAX_ROUNDS; count++) {
    host.progress?.(`${file.path}: round ${count} of fixes`)
    const findings = (await findingsIn(text)).filter(fixOf)
    const round = fixer.inFile(text, findings) ?? fixer.inScripts(text, findings)
    if (!round) break
    text = round.text
    for (const finding of round.fixed)
      applied.push(
        `${placeOf(file.path, finding.range?.start)}: fixed: ${oneLine(fixOf(finding)?.title ?? '')} [${finding.id}]\n`,
      )
  }
  if (text !== file.text) rewriteFile(file, text, host)
  const refused = [...fixer.refusals].map(
    ([name, reason]) => `${oneLine(`${file.path}: not fixed: ${name}: ${reason}`)}\n`,
  )
  host.stderr.write([...applied, ...refused].join(''))
  return text
}
