import { useEffect } from 'react'

/** An entry of the command palette. */
export interface Command {
  title: string
  /** The shortcut to show, as in `Mod+O`, where Mod is Ctrl or Cmd. Whoever lists a command binds its keys. */
  keys?: string
  run: () => void
}

const offered = new Set<Command[]>()

export const offeredCommands = (): Command[] => [...offered].flat()

/** Lists commands in the palette for as long as the component is mounted. */
export function useCommands(commands: Command[]): void {
  useEffect(() => {
    offered.add(commands)
    return () => void offered.delete(commands)
  }, [commands])
}
