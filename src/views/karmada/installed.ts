export { type Installed, readInstalled } from '../../karmada/customization/installed.ts'
