import { Option } from 'commander'
import { defineCommand } from './command.ts'
import { casesOption, inputOptions } from './flags.ts'

export const linkCommand = defineCommand({
  usage: 'link',
  description: 'print a playground link that holds a customization and its inputs',
  options: [
    ...inputOptions(),
    casesOption(),
    new Option('--base <url>', 'where the playground is hosted').makeOptionMandatory(),
  ],
  async run(host, flags) {
    await (await import('./link.ts')).link(flags, host)
    return 0
  },
})
