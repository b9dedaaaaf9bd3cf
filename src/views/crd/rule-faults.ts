// What a search finds wrong with the rules of a CRD that the server accepts.
import type { OptionalRead } from '../../cel/guards/optional-reads.ts'
import type { Reading } from '../../cel/guards/readings.ts'
import { type Effort, isSpent } from '../../cel/runtime/meter.ts'
import { escapeName } from '../../cel/schema/escaping.ts'
import type { CheckedCrd } from '../../crd/acceptance/check-crd.ts'
import type { CompiledRule } from '../../crd/acceptance/compile-rules.ts'
import type { Cure } from '../../crd/advice/guard-proof.ts'
import { markOf } from '../../crd/advice/locate.ts'
import type { Target } from '../../crd/advice/rule-inputs.ts'
import { type Bypass, findBypass } from '../../crd/advice/two-updates.ts'
import { findUnguarded, type Unguarded } from '../../crd/advice/unguarded.ts'
import { DefaultsTooLarge } from '../../crd/defaults.ts'
import type { Gap } from '../../crd/not-checked.ts'
import type { Request } from '../../crd/object/admit.ts'
import { RULES, rulesOf } from '../../crd/schema-tree.ts'
import { routeOf, type Sent } from '../../crd/send.ts'
import { servedTypes } from '../../crd/target-schema.ts'
import { formatPath } from '../../kube/json.ts'
import { schemaAt } from '../../kube/schema.ts'
import { toYaml } from '../../kube/to-yaml.ts'
import { groupBy, oncePer } from '../../text/collections.ts'
import type { Fix } from '../../text/diagnostic.ts'
import { LineIndex } from '../../text/positions.ts'
import type { CrdFinding } from './findings.ts'
import { reportSchema, type SchemaReport } from './rule-table.ts'
import { addedRule } from './schema-editor.ts'

/** A finding whose edits have yet to be tried on the user's own objects. */
interface Fault {
  finding: CrdFinding
  rule: CompiledRule
  cures: (Cure & { fix: Fix })[]
}

interface Search {
  faults: Fault[]
  gaps: Gap[]
}

interface Site {
  crd: CheckedCrd
  report: SchemaReport
  target: Target
}

const fixTitles: Record<Reading['intent'], string> = {
  evident: 'Add has()',
  optional: 'Allow it to be absent',
  required: 'Require it',
}

const exampleOf = ({ object, old, toStatus }: Request): CrdFinding['example'] => ({
  object: toYaml(object),
  old: old ? toYaml(old) : '',
  request: toStatus ? 'status' : undefined,
})

const quoted = ({ text }: OptionalRead): string => `\`${text.replace(/\s+/g, ' ')}\``

function unguardedFault({ crd, report: { editor } }: Site, compiled: CompiledRule, found: Unguarded): Fault {
  const { rule, site, place } = compiled
  const { read, missingKey, request, isRefusedAnyway } = found
  const path = [...place.path, 'rule']
  const written = crd.source.document.stringAt(path)
  const { start, end } = new LineIndex(rule.rule ?? '').rangeAt(...(read.node.span ?? [0, 0]))
  const victim = isRefusedAnyway
    ? 'an object that another rule refuses too'
    : `a valid ${request.old ? 'update' : 'object'}`
  const inRules = [RULES, rulesOf(site.schema).indexOf(rule), 'rule']
  const finding: CrdFinding = {
    id: 'optional-field-unguarded',
    severity: isRefusedAnyway ? 'info' : 'warning',
    place: 'crd',
    message: `${quoted(read)} may be absent, and the rule on ${editor.nameOf(site.schema)} then fails with "no such key: ${missingKey}" on ${victim}.`,
    range: written
      ? { start: written.positionOf(start), end: written.positionOf(end) }
      : markOf(crd.source.document, path),
    example: exampleOf(request),
  }
  const cures = found.cures.flatMap((cure) => {
    const fix = editor.fix(fixTitles[cure.intent], [{ node: site.schema, path: inRules, value: cure.rule }])
    return fix ? [{ ...cure, fix }] : []
  })
  return { finding, rule: compiled, cures }
}

function bypassFault({ crd, report: { editor }, target }: Site, rule: CompiledRule, bypass: Bypass): Fault {
  const { removed, request } = bypass
  const name = String(removed.at(-1))
  const parent = schemaAt(target.endpoint.schema, removed.slice(0, -1))
  const field = escapeName(name)
  const entry = { rule: `!has(oldSelf.${field}) || has(self.${field})`, message: `${name} cannot be removed` }
  const forbid = parent && field && editor.fix(`Forbid removing ${name}`, [addedRule(parent, entry)])
  const finding: CrdFinding = {
    id: 'two-updates',
    // Most generated CRDs leave these two optional, and whoever may remove one may as well recreate the object.
    severity: removed.length === 1 && ['spec', 'status'].includes(name) ? 'info' : 'warning',
    place: 'crd',
    message: `Two updates get around the rule on ${editor.nameOf(rule.site.schema)}: one removes \`${formatPath(removed)}\`, and the next sets it to a value that the rule would refuse.`,
    range: markOf(crd.source.document, [...rule.place.path, 'rule']),
    example: exampleOf(request),
    choices: forbid ? [forbid] : undefined,
  }
  return { finding, rule, cures: [] }
}

/** Adds what it finds, and says whether the search of this rule came to its end. */
function searchRule(site: Site, rule: CompiledRule, { faults, gaps }: Search): boolean {
  try {
    const unguarded = findUnguarded(rule, site.target, site.report.totalCost)
    const bypass = findBypass(rule, site.target)
    if ('read' in unguarded) faults.push(unguardedFault(site, rule, unguarded))
    if (bypass) faults.push(bypassFault(site, rule, bypass))
    if (isSpent(site.target.effort)) return false
    const [unproved] = 'unproved' in unguarded ? unguarded.unproved : []
    if (unproved) {
      const reason = `whether ${quoted(unproved)} can be absent where it is read: no has() protects it, and no object that was tried fails on it`
      gaps.push({ place: rule.place, reason })
    }
    return true
  } catch (error) {
    if (error instanceof DefaultsTooLarge) return false
    throw error
  }
}

const search = oncePer((crd: CheckedCrd, effort: Effort): Search => {
  const result: Search = { faults: [], gaps: [] }
  const searched = new Set()
  for (const type of crd.errors.length > 0 ? [] : servedTypes(crd.source)) {
    const route = routeOf([crd.source], { ...type })
    if (!route || searched.size === searched.add(route.schema).size) continue
    const site = {
      crd,
      report: reportSchema(crd, route.schema),
      target: { type, endpoint: route.endpoint, effort },
    }
    const stopped = route.schema.rules.find((rule) => !searchRule(site, rule, result))
    if (!stopped) continue
    result.gaps.push({
      place: stopped.place,
      reason: 'the search for faults in the rules ran out of steps at this one',
    })
    break
  }
  return result
})

const ADVICE = 'Test it with `has()` first, or make it `required`.'

/** A fix must also hold on the objects in `sent`. Only one that the rule's own logic dictates is the `fix`. */
export function ruleFaults(
  crd: CheckedCrd,
  sent: Sent[],
  effort: Effort = { steps: 0 },
): { findings: CrdFinding[]; gaps: Gap[] } {
  const { faults, gaps } = search(crd, effort)
  const runs = faults.length > 0 ? sent.flatMap(({ admission }) => admission?.ruleRuns ?? []) : []
  const ran = runs.filter(({ status }) => status !== 'no-old-value')
  const runsOf = new Map(groupBy(ran, ({ rule }) => rule).map((ofRule) => [ofRule[0].rule, ofRule]))
  const findings = faults.map(({ finding, rule, cures }): CrdFinding => {
    if (finding.id !== 'optional-field-unguarded') return finding
    const own = runsOf.get(rule.rule) ?? []
    const proved = cures.filter((cure) => own.every(({ values }) => cure.holdsOn(values)))
    if (!proved[0]) return { ...finding, message: `${finding.message} ${ADVICE}` }
    if (proved[0].intent === 'evident') return { ...finding, fix: proved[0].fix }
    return { ...finding, choices: proved.map(({ fix }) => fix) }
  })
  return { findings, gaps }
}
