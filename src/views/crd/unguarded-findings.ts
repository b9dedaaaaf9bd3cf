import type { Guarded } from '../../cel/guards/add-guards.ts'
import type { Effort } from '../../cel/runtime/meter.ts'
import type { CheckedCrd } from '../../crd/acceptance/check-crd.ts'
import type { CompiledRule } from '../../crd/acceptance/compile-rules.ts'
import { markOf } from '../../crd/advice/locate.ts'
import { findUnguarded, type Unguarded } from '../../crd/advice/unguarded.ts'
import type { Gap } from '../../crd/not-checked.ts'
import { RULES, rulesOf } from '../../crd/schema-tree.ts'
import { routeOf } from '../../crd/send.ts'
import { servedTypes } from '../../crd/target-schema.ts'
import { toYaml } from '../../kube/to-yaml.ts'
import { oncePer } from '../../text/collections.ts'
import { LineIndex } from '../../text/positions.ts'
import type { CrdFinding } from './findings.ts'
import { reportSchema } from './rule-table.ts'
import type { SchemaEditor } from './schema-editor.ts'

interface Search {
  findings: CrdFinding[]
  gaps: Gap[]
}

const fixTitle = ({ skips, readsAsEmpty }: Guarded): string =>
  [
    'Add has()',
    skips && 'skip the check for an absent field',
    readsAsEmpty && 'read an absent field as empty',
  ]
    .filter(Boolean)
    .join(skips && readsAsEmpty ? ', ' : ' and ')

function findingOf(
  crd: CheckedCrd,
  editor: SchemaEditor,
  { rule, site, place }: CompiledRule,
  found: Unguarded,
): CrdFinding {
  const { read, missingKey, request, isRefusedAnyway, guarded } = found
  const path = [...place.path, 'rule']
  const written = crd.source.document.stringAt(path)
  const { start, end } = new LineIndex(rule.rule ?? '').rangeAt(...(read.node.span ?? [0, 0]))
  const victim = isRefusedAnyway
    ? 'an object that another rule refuses too'
    : `a valid ${request.old ? 'update' : 'object'}`
  const inRules = [RULES, rulesOf(site.schema).indexOf(rule), 'rule']
  return {
    id: 'optional-field-unguarded',
    severity: isRefusedAnyway ? 'info' : 'warning',
    place: 'crd',
    message: `\`${read.text.replace(/\s+/g, ' ')}\` may be absent, and the rule on ${editor.nameOf(site.schema)} then fails with "no such key: ${missingKey}" on ${victim}.`,
    range: written
      ? { start: written.positionOf(start), end: written.positionOf(end) }
      : markOf(crd.source.document, path),
    fix:
      guarded && editor.fix(fixTitle(guarded), [{ node: site.schema, path: inRules, value: guarded.rule }]),
    example: {
      object: toYaml(request.object),
      old: request.old ? toYaml(request.old) : '',
      request: request.toStatus ? 'status' : undefined,
    },
  }
}

function search(crd: CheckedCrd, effort: Effort = { steps: 0 }): Search {
  const result: Search = { findings: [], gaps: [] }
  const searched = new Set()
  for (const type of crd.errors.length > 0 ? [] : servedTypes(crd.source)) {
    const route = routeOf([crd.source], { ...type })
    if (!route || searched.size === searched.add(route.schema).size) continue
    for (const rule of route.schema.rules) {
      const found = findUnguarded(rule, { type, endpoint: route.endpoint, effort })
      if (found === 'gave-up') {
        const reason =
          'the search for optional fields that are read without has() ran out of steps at this rule'
        return { ...result, gaps: [{ place: rule.place, reason }] }
      }
      if (found) result.findings.push(findingOf(crd, reportSchema(crd, route.schema).editor, rule, found))
    }
  }
  return result
}

/** The rules of an accepted CRD that fail on a valid object. */
export const unguardedRules: (crd: CheckedCrd, effort?: Effort) => Search = oncePer(search)
