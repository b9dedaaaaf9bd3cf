import { Option } from 'commander'
import { defineCommand } from '../command.ts'
import { chainOptions, formatOption } from '../flags.ts'

export const renderCommand = defineCommand({
  usage: 'render <path...>',
  description: 'show what each member cluster gets from templates and policies, and why',
  options: [
    new Option('--cluster <name>', 'print the manifests of one member, as YAML').conflicts('format'),
    new Option('--out <dir>', 'write the manifests of each member to NAME.yaml there'),
    formatOption('text', 'json'),
    ...chainOptions(),
  ],
  run: async (host, flags, paths: string[]) => (await import('./render.ts')).render(paths, flags, host),
})
