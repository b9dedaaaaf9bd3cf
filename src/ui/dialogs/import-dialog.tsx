import { type ChangeEvent, type ReactNode, useEffect, useEffectEvent, useState } from 'react'
import { create } from 'zustand'
import { describeDiagnostic, type Fix } from '../../text/diagnostic.ts'
import { applyEdits } from '../../text/edits.ts'
import type { Imported } from '../../views/import/import-files.ts'
import { Button } from '../controls/button.tsx'
import { Dialog } from '../controls/layout/dialog.tsx'
import { Callout } from '../controls/messages/callout.tsx'
import { FixButton } from '../controls/messages/fix-button.tsx'
import { Prose } from '../controls/messages/prose.tsx'
import { usePaged } from '../controls/paged.tsx'
import { closeDialog, useDialog } from '../store/dialogs.ts'
import { chooseFiles, readFiles } from './read-files.ts'
import { describeImport, type Importer, useImporter } from './use-import.ts'
import './dialogs.css'

/** Pasted text that did not import outlives the dialog, so that closing it loses nothing. */
const usePasted = create<{ text: string }>(() => ({ text: '' }))

const PASTED = 'Pasted text'

function Problems({ problems, mend }: Pick<Imported, 'problems'> & { mend?: (fix: Fix) => void }): ReactNode {
  const { shown, more } = usePaged(problems, 8)
  return (
    <>
      {shown.map((problem, index) => (
        <Callout key={index} kind={problem.severity}>
          <strong>{problem.file}: </strong>
          <Prose text={describeDiagnostic(problem)} />{' '}
          {mend && problem.file === PASTED && <FixButton fix={problem.fix} stale={false} apply={mend} />}
        </Callout>
      ))}
      {more}
    </>
  )
}

function Choices({ outcome, choose }: { outcome: Imported; choose: Importer['choose'] }): ReactNode {
  return outcome.choices.map(({ role, options, picked }) => (
    <label key={role} className="import-choice">
      <span>
        Choose the {role} <span className="muted">({options.length} found)</span>
      </span>
      <select className="field" value={picked} onChange={({ target }) => choose(role, Number(target.value))}>
        {options.map((label, index) => (
          <option key={index} value={index}>
            {label}
          </option>
        ))}
      </select>
    </label>
  ))
}

export function ImportDialog(): ReactNode {
  const { outcome, failure, busy, start, choose } = useImporter()
  const { text } = usePasted()
  const { dropped } = useDialog()

  const importChosen = async (chosen: File[]): Promise<boolean> => start(await readFiles(chosen))
  const importDropped = useEffectEvent(importChosen)
  useEffect(() => void (dropped && importDropped(dropped)), [dropped])

  const [tried, setTried] = useState('')
  async function importPasted(pasted: string): Promise<void> {
    setTried(pasted)
    if (await start([{ name: PASTED, text: pasted }])) usePasted.setState({ text: '' })
  }
  function mend({ edits }: Fix): void {
    const mended = applyEdits(text, edits)
    usePasted.setState({ text: mended })
    void importPasted(mended)
  }
  function onChosen({ target }: ChangeEvent<HTMLInputElement>): void {
    void importChosen([...(target.files ?? [])])
    target.value = ''
  }
  if (outcome?.workspace) {
    return (
      <Dialog title="Import" description={describeImport(outcome)} onClose={closeDialog} done>
        <Choices outcome={outcome} choose={choose} />
        <Problems problems={outcome.problems} />
      </Dialog>
    )
  }
  return (
    <Dialog
      title="Import"
      description="Customizations, sample objects, status items, CRDs, test files, a zip of them or a workspace file. Each document goes where it belongs, and nothing leaves this browser."
      onClose={closeDialog}
      footer={
        <Button variant="primary" disabled={busy || text.trim() === ''} onClick={() => importPasted(text)}>
          Import
        </Button>
      }
    >
      <textarea
        className="field"
        rows={10}
        aria-label="Text to import"
        placeholder="Paste YAML, JSON or the Lua file of karmadactl interpret --edit"
        value={text}
        onChange={({ target }) => usePasted.setState({ text: target.value })}
        spellCheck={false}
        wrap="off"
      />
      <div className="row">
        <label className="button plain file-button">
          Choose files
          <input className="visually-hidden" type="file" multiple onChange={onChosen} />
        </label>
        <Button onClick={() => chooseFiles('webkitdirectory', importChosen)}>Choose a folder</Button>
        <span className="muted">or drop files anywhere</span>
      </div>
      {(failure || outcome) && (
        <div className="stack" role="alert">
          {failure && <Callout kind="error">{failure}</Callout>}
          {outcome && (
            <Problems problems={outcome.problems} mend={text === tried && !busy ? mend : undefined} />
          )}
          <p className="muted">Nothing was imported.</p>
        </div>
      )}
    </Dialog>
  )
}
