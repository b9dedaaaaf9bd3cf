export { scaffoldResource } from '../../scaffold/scaffold.ts'
