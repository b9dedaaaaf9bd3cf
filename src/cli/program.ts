import { Command, CommanderError, Option } from 'commander'
import {
  casesOption,
  chainOptions,
  formatOption,
  fromGoFlags,
  idleOptions,
  inputOptions,
  parsePort,
  releaseOption,
  samplesOption,
} from './flags.ts'
import { CommandError, type Host, withSingleStdin } from './host.ts'
import { oneLine, withSafeOutput } from './terminal.ts'

/** Browsers keep saved work per port, so the default never moves. */
const DEFAULT_PORT = 4730

/** Runs one command line and resolves to its exit code. Each command's code loads only when it is used. */
export async function runCli(args: string[], rawHost: Host): Promise<number> {
  const host = withSafeOutput(withSingleStdin(rawHost))
  let exitCode = 0
  const exitUnless = (succeeded: boolean): void => {
    exitCode = succeeded ? 0 : 1
  }
  const program = new Command('rulepad')
    .description('Write, run and test Karmada resource interpreter customizations.')
    .version(host.version)
    .exitOverride()
    .configureOutput({
      writeOut: (text) => host.stdout.write(text),
      writeErr: (text) => host.stderr.write(text),
    })
  const command = (usage: string, description: string, options: Option[]): Command =>
    options.reduce(
      (added, option) => added.addOption(option),
      program.command(usage).description(description),
    )

  command('serve [dir]', 'serve the playground to this machine, with a folder open in it if one is named', [
    new Option('--port <number>', 'the port, or 0 for any free one')
      .default(DEFAULT_PORT)
      .argParser(parsePort),
  ]).action(async (folder, flags) => (await import('./serve/serve.ts')).serve({ ...flags, folder }, host))

  command('interpret', 'run one operation, as `karmadactl interpret` does', [
    ...inputOptions(),
    new Option('--check', 'only compile the scripts').conflicts('edit'),
    new Option('--edit').hideHelp(),
    new Option('--chain', 'answer as a control plane does, with its built-in rules and defaults'),
    ...chainOptions(),
    ...idleOptions(),
  ]).action(async (flags) =>
    exitUnless(await (await import('./interpret/interpret.ts')).interpret(flags, host)),
  )

  command('test <path...>', 'run the test cases in each testdata/ beside a customizations.yaml', [
    formatOption('text', 'junit'),
    casesOption(),
    new Option('--coverage', 'say which lines of the YAML files no case ran'),
    new Option('--lcov <file>', 'write that coverage to a file, in the lcov format'),
    new Option('--update', 'make each differing result the expected one').conflicts('watch'),
    new Option('--watch', 'run again whenever a file changes'),
    releaseOption(),
  ]).action(async (paths, flags) =>
    exitUnless(await (await import('./test/test.ts')).test(paths, flags, host)),
  )

  command('check <path...>', 'find schema faults, syntax errors, conflicts and likely bugs', [
    formatOption('text', 'json', 'sarif', 'github'),
    new Option('--fail-on <severity>', 'what makes it exit 1')
      .choices(['error', 'warning', 'unchecked'])
      .default('error'),
    new Option('--all-kinds', 'also judge CRDs, their objects and Placements'),
    new Option('--fix', 'apply the fixes of errors and warnings to the files'),
    new Option('--baseline <file>', 'pass over the problems that this file lists').conflicts('writeBaseline'),
    new Option('--write-baseline <file>', "list today's problems in this file"),
    casesOption(),
    samplesOption(),
    ...chainOptions(),
  ]).action(async (paths, flags) =>
    exitUnless(await (await import('./check/check.ts')).check(paths, flags, host)),
  )

  command('diff <old> <new>', 'find inputs on which two versions answer differently', [
    formatOption('text', 'json', 'markdown'),
    new Option('--base <url>', 'where the playground is hosted, for a link to each difference'),
    casesOption(),
    samplesOption(),
    ...chainOptions(),
  ]).action(async (oldPath, newPath, flags) => {
    exitCode = await (await import('./diff/diff.ts')).diff(oldPath, newPath, flags, host)
  })

  command('link', 'print a playground link that holds a customization and its inputs', [
    ...inputOptions(),
    casesOption(),
    new Option('--base <url>', 'where the playground is hosted').makeOptionMandatory(),
  ]).action(async (flags) => (await import('./link.ts')).link(flags, host))

  command('scaffold [file...]', 'write a first customization and its test cases for a kind', [
    new Option('--crd <file>', "the kind's CustomResourceDefinition"),
    new Option('--out <dir>', 'where to put the folder').default('.'),
  ]).action(async (paths, flags) => (await import('./scaffold.ts')).scaffold(paths, flags, host))

  command('explain <path...>', 'replay an incident from what kubectl printed, and name its cause', [
    formatOption('text', 'json'),
    ...chainOptions(),
  ]).action(async (paths, flags) =>
    exitUnless(await (await import('./explain.ts')).explain(paths, flags, host)),
  )

  try {
    const isBare = args[0]?.startsWith('--port') ?? true
    await program.parseAsync(isBare ? ['serve', ...args] : fromGoFlags(args), { from: 'user' })
    return exitCode
  } catch (error) {
    // For `diff`, 1 means a difference.
    const trouble = args[0] === 'diff' ? 2 : 1
    if (error instanceof CommanderError) return error.exitCode && trouble
    const text = error instanceof CommandError ? oneLine(error.message) : (error as Error).stack
    host.stderr.write(`error: ${text}\n`)
    return trouble
  }
}
