export { nativeScope } from '../../kube/native-kinds.ts'
export { type BuiltInKind as NativeKind, builtInKind as nativeKind } from '../../resource/built-in/kinds.ts'
