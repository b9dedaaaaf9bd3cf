import { describePlainly } from '../../crd/field-error.ts'
import { describeGap, objectGaps } from '../../crd/not-checked.ts'
import { admit, rulesNotChecked } from '../../crd/object/admit.ts'
import { readCrds } from '../../crd/read-crds.ts'
import { routeOf } from '../../crd/send.ts'
import type { JsonObject } from '../../kube/json.ts'
import { describeDiagnostic, isError } from '../../text/diagnostic.ts'
import type { KindSchema } from './api-server.ts'

/** The CRD of the template's kind. This module is loaded only when a CRD is given, because it brings CEL. */
export function schemaFor(text: string, template: JsonObject): KindSchema | { error: string } {
  const { crds, diagnostics } = readCrds(text)
  const unreadable = diagnostics.find(isError)
  if (unreadable) return { error: `The CRD cannot be read: ${describeDiagnostic(unreadable)}` }
  const route = routeOf(crds, template)
  if (!route) return { error: `The CRD does not serve ${template.kind} in ${template.apiVersion}.` }
  const [refusal] = route.crd.errors
  if (refusal) return { error: `The API server would refuse the CRD. ${describePlainly(refusal)}` }

  const gaps = new Set<string>()
  return {
    root: route.endpoint.schema,
    hasStatus: route.endpoint.hasStatus,
    namespaced: route.endpoint.namespaced,
    gaps,
    admit(request) {
      const admission = admit(route.endpoint, request)
      for (const gap of objectGaps({ admission })) gaps.add(`A rule of the CRD is ${describeGap(gap)}.`)
      const denials = admission.errors
        .filter((error) => error !== rulesNotChecked)
        .map((error) => ({ message: describePlainly(error), path: error.place.path }))
      return { stored: admission.stored, denials }
    },
  }
}
