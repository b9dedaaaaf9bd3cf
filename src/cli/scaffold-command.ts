import { Option } from 'commander'
import { defineCommand } from './command.ts'

export const scaffoldCommand = defineCommand({
  usage: 'scaffold [file...]',
  description: 'write a first customization and its test cases for a kind',
  options: [
    new Option('--crd <file>', "the kind's CustomResourceDefinition"),
    new Option('--out <dir>', 'where to put the folder').default('.'),
  ],
  async run(host, flags, paths: string[]) {
    await (await import('./scaffold.ts')).scaffold(paths, flags, host)
    return 0
  },
})
