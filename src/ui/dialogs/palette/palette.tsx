import { type KeyboardEvent, type ReactNode, useEffect, useRef, useState } from 'react'
import { Dialog } from '../../controls/layout/dialog.tsx'
import { usePaletteQuery } from '../../shell/palette-query.ts'
import { closeDialog } from '../../store/dialogs.ts'
import { allCommands, isMac, type Listed } from './all-commands.ts'
import './palette.css'

const shownKeys = (keys: string): string => keys.replace('Mod', isMac ? 'Cmd' : 'Ctrl')

/** Every word must occur. Titles that start with the query come first. */
function matching(commands: Listed[], query: string): Listed[] {
  const wanted = query.trim().toLowerCase()
  const rank = ({ title }: Listed): number => Number(!title.toLowerCase().startsWith(wanted))
  return commands
    .filter(({ group, title }) =>
      wanted.split(/\s+/).every((word) => `${group} ${title}`.toLowerCase().includes(word)),
    )
    .sort((a, b) => rank(a) - rank(b))
}

const reveal = (option: HTMLElement | null): void => void option?.scrollIntoView({ block: 'nearest' })

export function Palette(): ReactNode {
  const [commands] = useState(() =>
    allCommands(document.activeElement?.closest<HTMLElement>('[data-editor]')?.dataset.editor),
  )
  const { query, entered } = usePaletteQuery()
  const [active, setActive] = useState(0)
  const found = matching(commands, query)

  const chosen = useRef<Listed>(undefined)
  function choose(command: Listed | undefined): void {
    chosen.current = command
    if (command) closeDialog()
  }
  // A dialog that closes as it opens never reports that it has closed, so none is shown for this one.
  const chosenEarly = entered ? found[0] : undefined
  useEffect(() => {
    if (!entered) return
    usePaletteQuery.setState({ entered: false })
    if (chosenEarly) closeDialog()
    chosenEarly?.run()
  })
  if (chosenEarly) return null

  function onKeyDown(event: KeyboardEvent): void {
    const step = { ArrowDown: 1, ArrowUp: -1, Enter: 0 }[event.key]
    if (step === undefined || event.nativeEvent.isComposing) return
    event.preventDefault()
    if (step === 0) choose(found[active])
    else setActive((active + step + found.length) % found.length)
  }

  return (
    <Dialog
      title="Commands and help"
      description={`F1 or ${shownKeys('Mod+;')} opens this list. Escape, then Tab, leaves an editor.`}
      onClose={closeDialog}
      afterClose={() => chosen.current?.run()}
    >
      <input
        className="field"
        role="combobox"
        aria-label="Command"
        aria-expanded={found.length > 0}
        aria-controls="commands"
        aria-activedescendant={found[active] && `command-${active}`}
        placeholder="An action, operation, example or manual page"
        value={query}
        onChange={({ target }) => {
          usePaletteQuery.setState({ query: target.value })
          setActive(0)
        }}
        onKeyDown={onKeyDown}
        // The dialog selects the field's text as it opens, and the next key would replace what was typed early.
        autoFocus
        autoComplete="off"
        spellCheck={false}
      />
      <div
        id="commands"
        className="commands"
        role="listbox"
        aria-label="Commands"
        hidden={found.length === 0}
      >
        {found.map((command, index) => (
          // biome-ignore lint/a11y/useKeyWithClickEvents: the field above takes the keys
          <div
            key={`${command.group} ${command.title}`}
            id={`command-${index}`}
            role="option"
            tabIndex={-1}
            aria-selected={index === active}
            ref={index === active ? reveal : undefined}
            onClick={() => choose(command)}
          >
            <span className={command.group === found[index - 1]?.group ? 'repeated' : 'muted'}>
              {command.group}
            </span>
            <span>{command.title}</span>
            {command.keys && <kbd>{shownKeys(command.keys)}</kbd>}
          </div>
        ))}
      </div>
      {found.length === 0 && (
        <p className="muted" role="status">
          Nothing matches.
        </p>
      )}
    </Dialog>
  )
}
