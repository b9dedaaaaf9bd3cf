import type { View, Workspace, WorkspaceOf } from '../../workspace/workspace.ts'
import { crd } from './crd.ts'
import type { ViewDescriptor } from './descriptor.ts'
import { karmada } from './karmada.ts'
import { placement } from './placement.ts'

const descriptors: { [V in View]: ViewDescriptor<WorkspaceOf<V>> } = { karmada, crd, placement }

export const descriptorOf = ({ view }: Workspace): ViewDescriptor<Workspace> => descriptors[view]
