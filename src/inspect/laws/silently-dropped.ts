// Finds a part of a value that Karmada discards: a key that its Go type lacks, or a new empty table.
// Nothing is reported, so the scheduler sees no requirements, or a marker such as `emptyDir` vanishes.
//
//   return 1, { requests = { cpu = "500m" } }
import { structOf } from '../../karmada/go-types/types.ts'
import type { Dropped } from '../../karmada/types.ts'
import { formatPath, type Path } from '../../kube/json.ts'
import type { Node } from '../../lua/syntax/nodes.ts'
import { argumentsOf } from '../../lua/syntax/tree.ts'
import { groupBy } from '../../text/collections.ts'
import { nearest } from '../../text/nearest.ts'
import type { Recording } from '../evidence/recording.ts'
import type { Law, Violation } from '../rule.ts'
import type { Trial } from '../search/input.ts'
import { renameKey, replace } from '../source/edits.ts'
import { isAccess, keyNodeOf, keyOf, spansLine } from '../source/nodes.ts'
import type { Source } from '../source/source.ts'
import { didYouMean } from '../wording.ts'

type UnknownKey = Dropped & { kind: 'unknown-key' }

export const silentlyDropped: Law = {
  id: 'silently-dropped',
  title: 'Karmada drops part of a value',
  lesson: 'Karmada carries on without it and reports nothing.',
  *check(script) {
    const { source, operation } = script
    const losses = script.passing.flatMap((trial) => trial.run.dropped.map((dropped) => ({ trial, dropped })))
    for (const [{ trial, dropped }] of groupBy(
      losses,
      (each) => `${each.dropped.from} ${each.dropped.path}`,
    )) {
      const { kind, path } = dropped
      const changesSpec = operation === 'Retain' || operation === 'ReviseReplica'
      if (kind === 'empty-table' && (!changesSpec || isHarmless(path))) continue
      const recording = script.record(trial)
      const spelling = spellingOf(recording, path)
      // A key that the script does not spell comes from the input, where it may be a wrong guess.
      if (trial.origin === 'generated' && !spelling && path[0] !== 'containers') continue
      const written = dropped.from.startsWith('kube.')
        ? undefined
        : recording.writeOf(path, dropped.from === 'requires' ? 1 : 0)
      const node = written?.node ?? recording.exit
      if (kind === 'unknown-key') {
        const loses: Violation['isBroken'] = (run, { args }) =>
          run(args).dropped.some((loss) => loss.path.at(-1) === path.at(-1))
        yield { ...unknownKey(source, trial, dropped, spelling, node), shownBy: trial, isBroken: loses }
      } else {
        const message = `\`${formatPath(path)}\` is an empty table, which is deleted from the object.`
        yield { range: source.rangeFor(node), message, advice: 'Give it one field.', shownBy: trial }
      }
    }
  },
}

/** An empty status, or empty labels, mean the same as none. */
const isHarmless = (path: Path): boolean => path[0] === 'status' || path.includes('metadata')

/** Where the script itself spells the key. */
function spellingOf(recording: Recording, path: Path): Node | undefined {
  const write = recording.writes.findLast(({ key }) => key === path.at(-1))
  const node = write && recording.writeInto(write.table, write.key)?.node
  return keyOf(node) === path.at(-1) ? node : undefined
}

function intendedKey({ path, known }: UnknownKey): string | undefined {
  const key = String(path.at(-1))
  const stem = key.toLowerCase().replace(/s$/, '')
  // `requirements` for `replicaRequirements`, `requests` for `resourceRequest`.
  const longer = known.filter((name) => name.toLowerCase().includes(stem))
  return nearest(key, known) ?? (longer.length === 1 ? longer[0] : undefined)
}

function unknownKey(
  source: Source,
  trial: Trial,
  dropped: UnknownKey,
  spelling?: Node,
  written?: Node,
): Violation {
  const { from, line, path, known } = dropped
  const call = source.calls(from.slice('kube.'.length)).find((each) => spansLine(each, line))
  const argument = call && argumentsOf(call)[0]
  const isBareSpec = trial.run.dropped.some((loss) => loss.line === line && loss.path.join() === 'containers')
  if (argument && isBareSpec && structOf('PodSpec')?.names.includes(String(path[0])))
    return bareSpec(source, from, argument)

  const meant = intendedKey(dropped)
  const holder = argument
    ? 'a pod template'
    : `the ${from === 'requires' ? 'requirements' : from} that Karmada reads`
  return {
    range: source.rangeFor(spelling ? keyNodeOf(spelling) : (argument ?? written)),
    message: `\`${formatPath(path)}\` is not a field of ${holder}${didYouMean(meant)}`,
    advice:
      !meant && known.length <= 6
        ? `The keys there are ${known.map((key) => `\`${key}\``).join(', ')}.`
        : undefined,
    fixes: () => (spelling && meant ? [renameKey(spelling, meant)] : []),
  }
}

function bareSpec(source: Source, from: string, argument: Node): Violation {
  const template = isAccess(argument) && keyOf(argument) === 'spec' ? source.textOf(argument.base) : undefined
  const edit = replace(argument, template ?? `{ spec = ${source.textOf(argument)} }`)
  return {
    range: source.rangeFor(argument),
    message: `\`${from}\` takes a pod template, but this is a pod's spec, for which it returns nil.`,
    choices: [{ title: 'Pass a pod template', edits: [edit] }],
  }
}
