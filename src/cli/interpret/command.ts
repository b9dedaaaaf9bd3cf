import { Option } from 'commander'
import { defineCommand } from '../command.ts'
import { chainOptions, idleOptions, inputOptions } from '../flags.ts'

export const interpretCommand = defineCommand({
  usage: 'interpret',
  description: 'run one operation, as `karmadactl interpret` does',
  options: [
    ...inputOptions(),
    new Option('--check', 'only compile the scripts').conflicts('edit'),
    new Option('--edit').hideHelp(),
    new Option('--chain', 'answer as a control plane does, with its built-in rules and defaults'),
    ...chainOptions(),
    ...idleOptions(),
  ],
  run: async (host, flags) => ((await (await import('./interpret.ts')).interpret(flags, host)) ? 0 : 1),
})
