import type { Option } from 'commander'
import type { Host } from './host.ts'

/** One command. Its file imports little, and `run` loads the rest, so that no command pays for another. */
export interface Command<Flags = never, Args extends unknown[] = never[]> {
  /** Its name and its arguments, such as `diff <old> <new>`. */
  usage: string
  description: string
  options: Option[]
  /** The exit status after bad arguments or an unreadable file, if it is not 1. */
  trouble?: number
  /** Resolves to the exit status. */
  run(host: Host, flags: Flags, ...args: Args): Promise<number>
}

/** Left without a type, `flags` suits whatever `run` hands it to: commander makes it from `options`. */
export const defineCommand = <Args extends unknown[], Flags = never>(
  command: Command<Flags, Args>,
): Command => command as unknown as Command
