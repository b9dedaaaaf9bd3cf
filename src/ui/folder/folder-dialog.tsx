import { type ReactNode, useEffect, useState } from 'react'
import { counted } from '../../text/words.ts'
import type { Entry, Files } from '../../views/folder/entries.ts'
import { differsFrom } from '../../views/folder/merge.ts'
import { casesFolderOf } from '../../views/folder/paths.ts'
import type { Summary } from '../../worker/engines/folder.ts'
import { Dialog } from '../controls/layout/dialog.tsx'
import { Mark, type MarkKind } from '../controls/messages/mark.tsx'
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

/** A test file that was not read may hold a failing case, so its entry is never green. */
function wordsFor(summary: Summary | null | undefined, hasUnreadCases: boolean): [MarkKind, string] {
  if (summary === undefined) return ['pending', 'Checking…']
  if (summary === null) return ['unchecked', 'Not checked']
  const { verdict, cases, passed } = summary
  const tests = cases > 0 ? `${passed} of ${counted(cases, 'test')} passed` : 'no tests'
  if (!hasUnreadCases) return [verdict.tone, `${verdict.headline}; ${tests}`]
  return ['error', `A test file cannot be read; ${tests}`]
}

export function FolderDialog(): ReactNode {
  const { name, files, entries, unreadable } = useFolder()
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
            Object.keys(unreadable).some((path) => path.startsWith(casesFolderOf(entry.path))),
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
        {Object.entries(unreadable).map(([path, reason]) => (
          <li key={path}>
            <p>
              <Mark kind="unchecked" />
              <strong>{path}</strong>
              <span>Not read</span>
              <span className="muted folder-path">{reason}</span>
            </p>
          </li>
        ))}
      </ul>
    </Dialog>
  )
}
