import type { Json } from '../../kube/json.ts'
import { textAt } from '../../kube/json.ts'

const isKarmadas = (value: Json, kind: RegExp): boolean =>
  textAt(value, 'apiVersion').startsWith('work.karmada.io/') && kind.test(textAt(value, 'kind'))

export const isBinding = (value: Json): boolean => isKarmadas(value, /^(Cluster)?ResourceBinding$/)
export const isWork = (value: Json): boolean => isKarmadas(value, /^Work$/)
