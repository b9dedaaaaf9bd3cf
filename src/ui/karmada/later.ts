import { deferredParts } from '../controls/layout/guarded.tsx'

/** The first review fetches these for its findings, so the others are there by the time that they are wanted. */
const part = deferredParts(() => import('./later-parts.ts'))

export const ChainResult = part('ChainResult')
export const EmptyInput = part('EmptyInput')
export const Failure = part('Failure')
export const FindingList = part('FindingList')
export const InputErrors = part('InputErrors')
export const NoTarget = part('NoTarget')
export const Printed = part('Printed')
export const Unset = part('Unset')
