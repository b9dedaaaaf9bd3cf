import { defineCommand } from './command.ts'
import { chainOptions, formatOption } from './flags.ts'

export const explainCommand = defineCommand({
  usage: 'explain <path...>',
  description: 'replay an incident from what kubectl printed, and name its cause',
  options: [formatOption('text', 'json'), ...chainOptions()],
  run: async (host, flags, paths: string[]) => (await import('./explain.ts')).explain(paths, flags, host),
})
