import { Option } from 'commander'
import { defineCommand } from '../command.ts'
import { casesOption, formatOption, releaseOption } from '../flags.ts'

export const testCommand = defineCommand({
  usage: 'test <path...>',
  description: 'run the test cases in each testdata/ beside a customizations.yaml',
  options: [
    formatOption('text', 'junit'),
    casesOption(),
    new Option('--coverage', 'say which lines of the YAML files no case ran'),
    new Option('--lcov <file>', 'write that coverage to a file, in the lcov format'),
    new Option('--update', 'make each differing result the expected one').conflicts('watch'),
    new Option('--watch', 'run again whenever a file changes'),
    releaseOption(),
  ],
  run: async (host, flags, paths: string[]) => (await import('./test.ts')).test(paths, flags, host),
})
