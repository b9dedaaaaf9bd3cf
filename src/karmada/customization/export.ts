import { getIn, isObject, type Path } from '../../kube/json.ts'
import { type Change, type Shared, SourceDocument } from '../../kube/source-document.ts'
import { toYaml } from '../../kube/to-yaml.ts'
import { applyEdits } from '../../text/edits.ts'
import type { Draft, Scripts } from '../model.ts'
import { operationNames } from '../operations.ts'
import { type Customization, customizationType, readCustomizations, scriptPath } from './read.ts'

const LAST_APPLIED: Path = ['metadata', 'annotations', 'kubectl.kubernetes.io/last-applied-configuration']
const SERVER_FIELDS = [
  'uid',
  'resourceVersion',
  'generation',
  'creationTimestamp',
  'deletionTimestamp',
  'deletionGracePeriodSeconds',
  'managedFields',
  'selfLink',
]

const sourceOf = (source = ''): Customization | undefined => readCustomizations(source).customizations[0]

/** White space that was typed into a pane leaves its operation unset. In a file, Karmada takes it for a script. */
export function withoutBlankScripts(draft: Draft): Draft {
  const isSet = ([operation, script]: [string, string]): boolean =>
    script.trim() !== '' ||
    (script !== '' && script === sourceOf(draft.source)?.scripts[operation as keyof Scripts])
  return {
    ...draft,
    scripts: Object.fromEntries(Object.entries(draft.scripts).filter((entry) => entry[1] && isSet(entry))),
  }
}

function changesTo({ name, target, scripts }: Draft, earlier: Draft): Change[] {
  const fields: [Path, string, string][] = [
    [['metadata', 'name'], earlier.name, name],
    [['spec', 'target', 'apiVersion'], earlier.target.apiVersion, target.apiVersion],
    [['spec', 'target', 'kind'], earlier.target.kind, target.kind],
  ]
  const changes: Change[] = fields.flatMap(([path, before, value]) =>
    before === value ? [] : { path, value },
  )
  for (const operation of operationNames.filter((each) => scripts[each] !== earlier.scripts[each])) {
    const value = scripts[operation]
    changes.push({ path: scriptPath(operation).slice(0, value ? undefined : -1), value })
  }
  return changes
}

type Written = { text: string } | { refusal: string }

/** A file with its customizations changed to the drafts of the same index. Nothing else in the file changes. */
export function writeCustomizations(
  text: string,
  drafts: readonly (Draft | undefined)[],
  shared?: Shared,
): Written {
  function edited(text: string, draftFor: (wanted: Draft, earlier: Draft) => Draft): Written {
    const changes = readCustomizations(text).customizations.map(
      (earlier, index): [SourceDocument, Change[]] => {
        const draft = drafts[index]
        return [
          earlier.document,
          draft ? changesTo(draftFor(withoutBlankScripts(draft), earlier), earlier) : [],
        ]
      },
    )
    const result = SourceDocument.editAll(changes, shared)
    return 'edits' in result ? { text: applyEdits(text, result.edits) } : result
  }
  // A script keeps the style it has, so a new one is first given a `|` block.
  const withBlocks = edited(text, ({ scripts }, { name, target, scripts: earlier }) => {
    const blocks = Object.fromEntries(Object.keys(scripts).map((operation) => [operation, '--\n']))
    return { name, target, scripts: { ...blocks, ...earlier } }
  })
  return 'text' in withBlocks ? edited(withBlocks.text, (wanted) => wanted) : withBlocks
}

/** What a server added would make `kubectl apply` fail or mislead. Its one-line scripts become blocks. */
function asAuthored(source: string): string {
  const { document, scripts = {} } = sourceOf(source) ?? {}
  const has = (path: Path): boolean => (getIn(document?.value, path) ?? null) !== null
  const annotations = getIn(document?.value, LAST_APPLIED.slice(0, -1))
  const isOnlyAnnotation = isObject(annotations) && Object.keys(annotations).length === 1
  const added = [LAST_APPLIED, ...SERVER_FIELDS.map((field) => ['metadata', field])].filter(has)
  if (!document || added.length === 0) return source
  if (source.trimStart().startsWith('{')) return asAuthored(toYaml(document.value))

  const quoted = operationNames.filter(
    (name) => document.stringAt(scriptPath(name))?.style === 'double-quoted' && scripts[name],
  )
  const edits = document.editsFor(
    [
      ...added.map((path) => ({
        path: path === LAST_APPLIED && isOnlyAnnotation ? path.slice(0, -1) : path,
        value: undefined,
      })),
      ...quoted.map((name) => ({ path: scriptPath(name), value: null })),
    ],
    'split',
  )
  return applyEdits(source, edits)
}

/** The draft as a file for `kubectl apply`. Of an imported file, only what was edited changes. */
export function exportDraft(draft: Draft): string {
  const { name, target, source = '' } = draft
  const blank = { ...customizationType, metadata: { name }, spec: { target, customizations: {} } }
  const written = writeCustomizations(sourceOf(source) ? asAuthored(source) : toYaml(blank), [draft], 'split')
  if ('refusal' in written) throw new Error(written.refusal)
  return written.text
}
