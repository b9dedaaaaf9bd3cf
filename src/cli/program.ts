import { CommanderError, Command as Program } from 'commander'
import { checkCommand } from './check/command.ts'
import type { Command } from './command.ts'
import { describeCommand } from './describe/command.ts'
import { diffCommand } from './diff/command.ts'
import { explainCommand } from './explain-command.ts'
import { fromGoFlags } from './flags.ts'
import { CommandError, type Host, withSingleStdin } from './host.ts'
import { interpretCommand } from './interpret/command.ts'
import { linkCommand } from './link-command.ts'
import { renderCommand } from './render/command.ts'
import { scaffoldCommand } from './scaffold-command.ts'
import { serveCommand } from './serve/command.ts'
import { oneLine, withSafeOutput } from './terminal.ts'
import { testCommand } from './test/command.ts'

/** In the order of `rulepad --help`. */
const commands: Command[] = [
  serveCommand,
  interpretCommand,
  testCommand,
  checkCommand,
  describeCommand,
  diffCommand,
  linkCommand,
  scaffoldCommand,
  explainCommand,
  renderCommand,
]

/** The exit status of a run that a fault of Rulepad's own has ended. */
const UNFINISHED = 2

/** Runs one command line and resolves to its exit status. */
export async function runCli(args: string[], rawHost: Host): Promise<number> {
  const host = withSafeOutput(withSingleStdin(rawHost))
  let exitStatus = 0
  const program = new Program('rulepad')
    .description('Write, run and test Karmada resource interpreter customizations.')
    .version(host.version)
    .exitOverride()
    .configureOutput({
      writeOut: (text) => host.stdout.write(text),
      writeErr: (text) => host.stderr.write(text),
    })
  for (const { usage, description, options, run } of commands) {
    const declared = program.command(usage).description(description)
    for (const option of options) declared.addOption(option)
    declared.action(async () => {
      exitStatus = await run(host, declared.opts() as never, ...(declared.processedArgs as never[]))
    })
  }

  try {
    const isBare = args[0]?.startsWith('--port') ?? true
    await program.parseAsync(isBare ? ['serve', ...args] : fromGoFlags(args), { from: 'user' })
    return exitStatus
  } catch (error) {
    const trouble = commands.find(({ usage }) => usage.split(' ')[0] === args[0])?.trouble ?? 1
    if (error instanceof CommanderError) return error.exitCode && trouble
    const isExpected = error instanceof CommandError
    host.stderr.write(`error: ${isExpected ? oneLine(error.message) : (error as Error).stack}\n`)
    return isExpected ? trouble : UNFINISHED
  }
}
