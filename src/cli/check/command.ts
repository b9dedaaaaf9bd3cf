import { Option } from 'commander'
import { defineCommand } from '../command.ts'
import { casesOption, chainOptions, formatOption, samplesOption } from '../flags.ts'

export const checkCommand = defineCommand({
  usage: 'check <path...>',
  description: 'find schema faults, syntax errors, conflicts and likely bugs',
  options: [
    formatOption('text', 'json', 'sarif', 'github'),
    new Option('--fail-on <severity>', 'what makes it exit 1')
      .choices(['error', 'warning', 'unchecked'])
      .default('error'),
    new Option('--details', 'list all that was not checked, instead of summing it up'),
    new Option('--all-kinds', 'also judge policies, CRDs, their objects and Placements'),
    new Option('--fix', 'apply the fixes of errors and warnings to the files'),
    new Option('--baseline <file>', 'pass over the problems that this file lists').conflicts('writeBaseline'),
    new Option('--write-baseline <file>', "list today's problems in this file"),
    casesOption(),
    samplesOption(),
    ...chainOptions(),
  ],
  run: async (host, flags, paths: string[]) => (await import('./check.ts')).check(paths, flags, host),
})
