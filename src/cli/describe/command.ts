import { defineCommand } from '../command.ts'
import { casesOption, chainOptions, formatOption, samplesOption } from '../flags.ts'

export const describeCommand = defineCommand({
  usage: 'describe <path...>',
  description: 'say what each script does, found by running it',
  options: [formatOption('text', 'json', 'markdown'), casesOption(), samplesOption(), ...chainOptions()],
  run: async (host, flags, paths: string[]) => (await import('./describe.ts')).describe(paths, flags, host),
})
