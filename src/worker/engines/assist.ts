export { complete } from '../../inspect/assist/complete.ts'
export { hover, signatureHelp } from '../../inspect/assist/help.ts'
