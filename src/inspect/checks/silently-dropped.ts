import { structOf } from '../../karmada/go-types/types.ts'
import type { Dropped } from '../../karmada/types.ts'
import { formatPath, type Path } from '../../kube/json.ts'
import type { Node } from '../../lua/syntax/nodes.ts'
import { argumentsOf } from '../../lua/syntax/tree.ts'
import type { Fix } from '../../text/diagnostic.ts'
import { nearest } from '../../text/nearest.ts'
import type { Check, Sighting } from '../check.ts'
import type { Lab } from '../probing/lab.ts'
import { didYouMean } from '../probing/wording.ts'
import { renameKey, replace } from '../source/edits.ts'
import { isAccess, keyNodeOf, keyOf, spansLine } from '../source/nodes.ts'
import { writeOf } from '../source/writes.ts'

type UnknownKey = Dropped & { kind: 'unknown-key' }

export const silentlyDropped: Check = {
  *probe(lab) {
    const { source, operation } = lab
    for (const dropped of lab.given.run.dropped) {
      const { kind, from, path, line } = dropped
      // A key that the script does not spell comes from the input, where it may be a wrong guess.
      if (lab.isGuess && !spellingOf(lab, path) && path[0] !== 'containers') continue
      if (kind === 'unknown-key')
        yield from.startsWith('kube.') ? inTemplate(lab, dropped) : inResult(lab, dropped)
      else if ((operation === 'Retain' || operation === 'ReviseReplica') && !isHarmless(path)) {
        yield {
          range: source.rangeFor(writeOf(source, path)?.node ?? source.returnOn(line)),
          message: `\`${formatPath(path)}\` is an empty table, which is deleted from the object.`,
          advice: 'Give it one field.',
        }
      }
    }
  },
}

/** An empty status, or empty labels, mean the same as none. */
const isHarmless = (path: Path): boolean => path[0] === 'status' || path.includes('metadata')

/** Where the script itself spells the key. */
function spellingOf({ source }: Lab, path: Path): Node | undefined {
  const node = writeOf(source, path)?.node
  return keyOf(node) === path.at(-1) ? node : undefined
}

function intendedKey({ path, known }: UnknownKey): string | undefined {
  const key = String(path.at(-1))
  const stem = key.toLowerCase().replace(/s$/, '')
  // `requirements` for `replicaRequirements`, `requests` for `resourceRequest`.
  const longer = known.filter((name) => name.toLowerCase().includes(stem))
  return nearest(key, known) ?? (longer.length === 1 ? longer[0] : undefined)
}

function unknownKey(lab: Lab, dropped: UnknownKey, holder: string, fallback: Node | undefined): Sighting {
  const { path, known } = dropped
  const spelling = spellingOf(lab, path)
  const meant = intendedKey(dropped)
  return {
    range: lab.source.rangeFor(spelling ? keyNodeOf(spelling) : fallback),
    message: `\`${formatPath(path)}\` is not a field of ${holder}${didYouMean(meant)}`,
    advice:
      !meant && known.length <= 6
        ? `The keys there are ${known.map((key) => `\`${key}\``).join(', ')}.`
        : undefined,
    fix: () => (spelling && meant ? keeping(lab, dropped, renameKey(spelling, meant)) : undefined),
  }
}

/** The fix, if it loses less than the script does now. */
const keeping = (lab: Lab, { path }: UnknownKey, fix: Fix): Fix | undefined =>
  lab.firstCure([fix], (run) => {
    const { error, dropped } = run(lab.given.args)
    const count = (all: Dropped[]): number => all.filter((loss) => loss.path.at(-1) === path.at(-1)).length
    return !error && count(dropped) < count(lab.given.run.dropped)
  })

function inResult(lab: Lab, dropped: UnknownKey): Sighting {
  const { source } = lab
  const holder = `the ${dropped.from === 'requires' ? 'requirements' : dropped.from} that Karmada reads`
  return unknownKey(
    lab,
    dropped,
    holder,
    writeOf(source, dropped.path)?.node ?? source.returnOn(dropped.line),
  )
}

function inTemplate(lab: Lab, dropped: UnknownKey): Sighting {
  const { source } = lab
  const { from, line, path } = dropped
  const call = source.calls(from.slice('kube.'.length)).find((each) => spansLine(each, line))
  const argument = call && argumentsOf(call)[0]
  const isPodSpec = (loss: Dropped): boolean =>
    loss.line === line &&
    loss.path.length === 1 &&
    !!structOf('PodSpec')?.names.includes(String(loss.path[0]))
  const isBareSpec = lab.given.run.dropped.some((loss) => isPodSpec(loss) && loss.path[0] === 'containers')
  if (!argument || !isBareSpec || path.length > 1) return unknownKey(lab, dropped, 'a pod template', argument)

  const template = isAccess(argument) && keyOf(argument) === 'spec' ? source.textOf(argument.base) : undefined
  return {
    range: source.rangeFor(argument),
    message: `\`${from}\` takes a pod template, but this is a pod's spec, for which it returns nil.`,
    fix: () =>
      keeping(lab, dropped, {
        title: 'Pass a pod template',
        edits: [replace(argument, template ?? `{ spec = ${source.textOf(argument)} }`)],
      }),
  }
}
