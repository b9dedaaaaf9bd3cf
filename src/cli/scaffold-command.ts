import { InvalidArgumentError, Option } from 'commander'
import { defineCommand } from './command.ts'

function addChoice(text: string, earlier: Record<string, string> = {}): Record<string, string> {
  const [, id, option] = /^(.+)=([^=]+)$/.exec(text) ?? []
  if (!id || !option) throw new InvalidArgumentError('Write it as ID=OPTION, such as divide=spec.replicas.')
  return { ...earlier, [id]: option }
}

export const scaffoldCommand = defineCommand({
  usage: 'scaffold [file...]',
  description: 'write a first customization and its test cases for a kind',
  options: [
    new Option('--crd <file>', "the kind's CustomResourceDefinition"),
    new Option('--choose <id=option>', 'overrule a guess; may be repeated').argParser(addChoice),
    new Option('--dry-run', 'list every decision with its id and options, and write nothing'),
    new Option('--out <dir>', 'where to put the folder').default('.'),
  ],
  async run(host, flags, paths: string[]) {
    await (await import('./scaffold.ts')).scaffold(paths, flags, host)
    return 0
  },
})
