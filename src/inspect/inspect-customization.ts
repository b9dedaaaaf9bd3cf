import { LRUCache } from 'lru-cache'
import type { Context, Examination } from '../karmada/context.ts'
import { type Operation, operationNames } from '../karmada/operations.ts'
import type { Args } from '../karmada/types.ts'
import { catalog } from './catalog.ts'
import type { Finding } from './finding.ts'
import { candidatesFor } from './generate/guess.ts'
import { type Kind, loadKind } from './generate/kind.ts'
import { fullArgs } from './generate/starts.ts'
import { examineScript, type ScriptReport } from './inspect-script.ts'

const MAX_LINES_NAMED = 6

/** The other scripts that an operation is judged against. */
const partners: Partial<Record<Operation, Operation[]>> = {
  AggregateStatus: ['InterpretStatus', 'InterpretHealth'],
  Retain: ['InterpretReplica', 'InterpretComponent', 'ReviseReplica'],
  ReviseReplica: ['InterpretReplica'],
}

/** `3, 7 to 9`. */
function listLines(lines: number[]): string {
  const starts = lines.filter((line, index) => lines[index - 1] !== line - 1)
  const ends = lines.filter((line, index) => lines[index + 1] !== line + 1)
  const spans = starts.map((start, index) =>
    start === ends[index] ? `${start}` : `${start} to ${ends[index]}`,
  )
  return `${spans.slice(0, MAX_LINES_NAMED).join(', ')}${spans.length > MAX_LINES_NAMED ? ' and more' : ''}`
}

function gapsIn({ seeds, missed, stoppedEarly, skipped }: ScriptReport): Examination['notChecked'] {
  if (stoppedEarly) {
    const left =
      skipped > 0
        ? `${skipped} of its inputs ${skipped === 1 ? 'was' : 'were'} not probed`
        : 'Some probes were skipped'
    return [
      { id: 'probes-skipped', message: `${left}: the inputs are many or large, or the script is slow.` },
    ]
  }
  if (seeds.every(({ run }) => run.error))
    return [
      {
        id: 'not-probed',
        message: 'It was linted but not probed, since it fails on every input tried. A sample may help.',
      },
    ]
  if (missed.length === 0) return []
  const lines = `${missed.length > 1 ? 'lines' : 'line'} ${listLines(missed)}`
  return [{ id: 'lines-not-probed', message: `No input reached ${lines}, so only the lints saw that code.` }]
}

/** What the API server would do to the returned objects. CEL is loaded only for this. */
async function inspectStored(
  kind: Kind,
  operation: Operation,
  { seeds, findings }: ScriptReport,
): Promise<Examination> {
  const source = kind.sources[operation]
  if (!kind.schema || !source) return { findings: [], notChecked: [] }
  const { checkStoredResults } = await import('./stored-result.ts')
  const stored = checkStoredResults(kind.context.crd, source, seeds)
  // The lint already names a pruned field that the script spells out, and has a fix for it.
  const isNews = ({ id, range }: Finding): boolean =>
    id !== 'pruned-field' ||
    !findings.some((other) => other.id === 'not-in-schema' && other.range.start.line === range.start.line)
  return { ...stored, findings: stored.findings.filter(isNews).map((finding) => ({ ...finding, operation })) }
}

async function examine(kind: Kind, operation: Operation, generated: Args): Promise<Examination> {
  const report = examineScript(kind, operation, generated)
  const stored = await inspectStored(kind, operation, report)
  return {
    findings: [...report.findings.map((finding) => ({ ...finding, operation })), ...stored.findings],
    notChecked: [...gapsIn(report), ...stored.notChecked].map((gap) => ({ ...gap, operation })),
  }
}

/** All that the rest of the draft adds to one script's examination. Most edits there leave it as it is. */
function borrowedBy(kind: Kind, operation: Operation): unknown {
  const inputs = Object.values(kind.sources[operation]?.flow.inputs ?? {})
  const slots = inputs
    .flatMap((root) => root.descendants())
    .map(({ input, steps }) => kind.slotOf(input, steps))
  return [
    partners[operation]?.map((partner) => kind.sources[partner]?.text),
    kind.reflection,
    // This is all that the imported file has to say.
    [
      ...(catalog['folded-comment'].check?.scan?.(
        kind.context.draft.scripts[operation] ?? '',
        operation,
        kind,
      ) ?? []),
    ],
    slots.map((slot) => slot && [slot.presence, slot.goType, candidatesFor(slot)]),
  ]
}

/** A keystroke changes one script, and the others need no second look. Each entry is one set of inputs. */
const examined = new LRUCache<string, LRUCache<string, Examination>>({
  max: 4,
  maxSize: 2 ** 25,
  sizeCalculation: (_, key) => key.length,
})

/** The lints and probes of every script that is set. */
export async function inspectCustomization(context: Context): Promise<Examination> {
  const { draft, calls, objects, crd, release } = context
  const kind = await loadKind(context)
  const given = calls.map(({ operation, samples }) => [operation, samples])
  const around = JSON.stringify([draft.target, given, objects, crd, release])
  const known = examined.get(around) ?? new LRUCache<string, Examination>({ max: 32 })
  examined.set(around, known)

  const all: Examination = { findings: [], notChecked: [] }
  for (const operation of operationNames.filter((name) => draft.scripts[name])) {
    const generated = fullArgs(kind, operation)
    const key = JSON.stringify([operation, draft.scripts[operation], generated, borrowedBy(kind, operation)])
    const examination = known.get(key) ?? (await examine(kind, operation, generated))
    known.set(key, examination)
    all.findings.push(...examination.findings)
    all.notChecked.push(...examination.notChecked)
  }
  return all
}
