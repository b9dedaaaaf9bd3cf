export { scaffoldResource } from '../../karmada/scaffold/scaffold.ts'
