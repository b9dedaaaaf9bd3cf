import { Option } from 'commander'
import { defineCommand } from '../command.ts'
import { parsePort } from '../flags.ts'

/** Browsers keep saved work per port, so the default never moves. */
const DEFAULT_PORT = 4730

export const serveCommand = defineCommand({
  usage: 'serve [dir]',
  description: 'serve the playground to this machine, with a folder open in it if one is named',
  options: [
    new Option('--port <number>', 'the port, or 0 for any free one')
      .default(DEFAULT_PORT)
      .argParser(parsePort),
  ],
  async run(host, flags: { port: number }, folder?: string) {
    await (await import('./serve.ts')).serve({ ...flags, folder }, host)
    return 0
  },
})
