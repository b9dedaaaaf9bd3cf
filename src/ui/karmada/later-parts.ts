// What a working script's result does not need, in one download. See later.ts.
export { ChainResult } from './chain/chain-result.tsx'
export { EmptyInput } from './inputs/empty-input.tsx'
export { FindingList } from './problems/finding-list.tsx'
export { Failure } from './result/failure.tsx'
export { InputErrors } from './result/input-errors.tsx'
export { NoTarget } from './result/no-target.tsx'
export { Printed } from './result/printed.tsx'
export { Unset } from './script/unset.tsx'
