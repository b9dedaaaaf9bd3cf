import { prefer } from '../../text/collections.ts'
import { blankWorkspaces, type CrdWorkspace } from '../../workspace/workspace.ts'
import { type Chooser, fileNamed } from './chooser.ts'
import { type FoundObject, joinDocuments, type Sorted } from './sort.ts'

const saysOld = (found: FoundObject): boolean =>
  fileNamed(/\bold\b/i)(found) || /^(?:---\s*)?\s*#\W*(?:the )?(?:old|stored|before)\b/i.test(found.text)

/** A file name or a first comment says which objects are old. Failing that, it is the second of one name. */
function oldAmong(objects: readonly FoundObject[]): FoundObject[] {
  if (objects.some(saysOld)) return objects.filter(saysOld)
  const [first, second] = objects
  return second && objects.length === 2 && first?.name === second.name ? [second] : []
}

export function intoCrd(sorted: Sorted, current: CrdWorkspace, chooser: Chooser): CrdWorkspace {
  const kinds = new Set(sorted.objects.map(({ target }) => target.kind))
  const crd = chooser.pick(
    'CRD',
    prefer(sorted.crds, ({ targets }) => targets.some(({ kind }) => kinds.has(kind))),
  )
  const kind = crd?.targets[0]?.kind ?? ''
  const objects = prefer(sorted.objects, ({ target }) => target.kind === kind)
  const old = new Set(oldAmong(objects))
  const kept = current.object.includes(kind) ? current : blankWorkspaces.crd
  const pane = (role: string, found: FoundObject[]): string => {
    if (found.length > 0) chooser.placed.push(found.length > 1 ? `${found.length} ${role}s` : `the ${role}`)
    return joinDocuments(found.map(({ text }) => text))
  }
  return {
    ...kept,
    crd: crd?.text ?? kept.crd,
    object:
      pane(
        'object',
        objects.filter((found) => !old.has(found)),
      ) || kept.object,
    old: pane('old object', [...old]) || kept.old,
    request: old.size > 0 && kept.request === 'create' ? undefined : kept.request,
  }
}
