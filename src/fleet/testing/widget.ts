import { objectOf, widgetDefinition } from '../../crd/testing/widget.ts'
import { exportDraft } from '../../karmada/customization/export.ts'
import { draftOf, widget } from '../../karmada/customization/testing/drafts.ts'

export const template = { ...widget, metadata: { name: 'web', namespace: 'shop' }, spec: { replicas: 7 } }

export const observed = { ...template, status: { observedGeneration: 9, readyReplicas: 7 } }

const scripts = {
  InterpretReplica: 'function GetReplicas(obj) return obj.spec.replicas, nil end',
  ReviseReplica: 'function ReviseReplica(obj, count)\n  obj.spec.replicas = count\n  return obj\nend',
  InterpretStatus:
    'function ReflectStatus(obj) return { readyReplicas = (obj.status or {}).readyReplicas } end',
  InterpretHealth:
    'function InterpretHealth(obj) return (obj.status or {}).readyReplicas == obj.spec.replicas end',
  AggregateStatus: `function AggregateStatus(obj, items)
    obj.status = { readyReplicas = 0 }
    for _, item in ipairs(items or {}) do
      obj.status.readyReplicas = obj.status.readyReplicas + ((item.status or {}).readyReplicas or 0)
    end
    return obj
  end`,
}

/** A sound customization of Widget, with some scripts replaced. */
export const draftWith = (changed = {}) => draftOf('widget', { ...scripts, ...changed })

/** A request for `propagate` that divides the Widget between two clusters. */
export const requestWith = (changed = {}, steps = []) => ({
  customizations: exportDraft(draftWith(changed)),
  template: JSON.stringify(template),
  placement: { type: 'Divided', weights: { member1: 2, member2: 1 } },
  steps,
})

export const report = (cluster, status) => ({ report: { cluster, status } })

export const crdWith = (status, scope = 'Namespaced') =>
  JSON.stringify(
    widgetDefinition(
      scope,
      { spec: objectOf({ replicas: { type: 'integer' } }), status },
      { subresources: { status: {} } },
    ),
  )
