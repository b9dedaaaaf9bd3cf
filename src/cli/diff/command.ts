import { Option } from 'commander'
import { defineCommand } from '../command.ts'
import { casesOption, chainOptions, formatOption, samplesOption } from '../flags.ts'

export const diffCommand = defineCommand({
  usage: 'diff <old> <new>',
  description: 'find inputs on which two versions answer differently, and what changes for each member',
  options: [
    formatOption('text', 'json', 'markdown'),
    new Option('--base <url>', 'where the playground is hosted, for a link to each difference'),
    casesOption(),
    samplesOption(),
    ...chainOptions(),
  ],
  // 1 means a difference.
  trouble: 2,
  run: async (host, flags, oldPath: string, newPath: string) =>
    (await import('./diff.ts')).diff(oldPath, newPath, flags, host),
})
