import { type ReactNode, useEffect, useState } from 'react'
import { counted } from '../../text/words.ts'
import type { Entry, Files } from '../../views/folder/entries.ts'
import { differsFrom } from '../../views/folder/merge.ts'
import { casesFolderOf } from '../../views/folder/paths.ts'
import type { Summary } from '../../worker/engines/folder.ts'
import { Dialog } from '../controls/layout/dialog.tsx'
import { Mark, type MarkKind } from '../controls/messages/mark.tsx'
import { Prose } from '../controls/messages/prose.tsx'
import { closeDialog } from '../store/dialogs.ts'
import type { Readable } from '../store/opening.ts'
import { isTiedTo, openEntry, tiedWork } from './entries.ts'
import { askFolder, inTurn } from './reading.ts'
import { useFolder } from './state.ts'
import './folder.css'

/** In the order of the entries. Null: the review failed. */
const reviewed = new WeakMap<Files, (Summary | null)[]>()

/** One entry at a time, and only while the list is open, so that the editor's own review never waits long. */
function useSummaries(files: Files, entries: Entry[]): (Summary | null)[] {
  const [, setCount] = useState(0)
  const summaries = reviewed.get(files) ?? []
  const index = summaries.length
  useEffect(() => {
    const entry = entries[index]
    if (!entry) return
    void askFolder('summaryOf', { files, entry })
      .catch(() => null)
      .then((summary) => {
        reviewed.set(files, (reviewed.get(files) ?? []).toSpliced(index, 1, summary ?? null))
        setCount((count) => count + 1)
      })
  }, [files, entries, index])
  return summaries
}

/** A fault in one of its files may hide a script or a case, so such an entry is never green. */
function wordsFor(summary: Summary | null | undefined, hasFileFault: boolean): [MarkKind, string] {
  if (summary === undefined) return ['pending', 'Checking…']
  if (summary === null) return ['unchecked', 'Not checked']
  const { verdict, cases, passed } = summary
  const tests = cases > 0 ? `${passed} of ${counted(cases, 'test')} passed` : 'no tests'
  if (hasFileFault && verdict.errors + verdict.warnings === 0)
    return ['warning', `See its files below; ${tests}`]
  return [verdict.tone, `${verdict.headline}; ${tests}`]
}

export function FolderDialog(): ReactNode {
  const { name, files, entries, unreadable, remarks } = useFolder()
  const faults = [
    ...Object.entries(unreadable).map(([path, reason]) => ({
      path,
      severity: 'unchecked' as const,
      message: `Not read. ${reason}`,
    })),
    ...remarks,
  ]
  const [kept, setKept] = useState<Readable[]>([])
  useEffect(() => void tiedWork().then(setKept), [])
  const summaries = useSummaries(files, entries)
  const open = (entry: Entry): void => {
    closeDialog()
    void inTurn(() => openEntry(entry))
  }
  return (
    <Dialog
      wide
      title={`Folder ${name}`}
      description={`${counted(entries.length, 'customization')}. Each opens with its test cases and CRD, and the others count as installed.`}
      onClose={closeDialog}
    >
      <ul className="folder-list">
        {entries.map((entry, index) => {
          const [kind, verdict] = wordsFor(
            summaries[index],
            faults.some(({ path }) => path === entry.path || path.startsWith(casesFolderOf(entry.path))),
          )
          const unsaved = kept.some(
            ({ tie, workspace }) =>
              tie && isTiedTo(entry, tie) && workspace.view === 'karmada' && differsFrom(tie.base, workspace),
          )
          return (
            <li key={index}>
              <button type="button" onClick={() => open(entry)}>
                <Mark kind={kind} />
                <strong>
                  {entry.target.kind} <span className="muted">{entry.name}</span>
                </strong>
                <span>{unsaved ? `Edits not saved. On disk: ${verdict}` : verdict}</span>
                <span className="muted folder-path">{entry.path}</span>
              </button>
            </li>
          )
        })}
        {faults.map(({ path, severity, message }, index) => (
          <li key={index}>
            <p>
              <Mark kind={severity} />
              <strong>{path}</strong>
              <span className="muted folder-path">
                <Prose text={message} />
              </span>
            </p>
          </li>
        ))}
      </ul>
    </Dialog>
  )
}
