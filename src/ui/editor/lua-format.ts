import { call } from '../../worker/call.ts'
import { dismiss, notify } from '../store/notices.ts'
import { monaco } from './monaco.ts'

monaco.languages.registerDocumentFormattingEditProvider('lua', {
  displayName: 'StyLua',
  async provideDocumentFormattingEdits(model) {
    const range = model.getFullModelRange()
    const reply = await call('format', 'formatScript', model.getValue())
    const outcome = reply.status === 'done' ? reply.value : { problem: reply.message }
    if ('text' in outcome) return [{ range, text: outcome.text }]
    notify({
      topic: 'format',
      severity: 'warning',
      message: `The script was not formatted. ${outcome.problem}`,
    })
    const edited = model.onDidChangeContent(() => {
      edited.dispose()
      dismiss('format')
    })
    return []
  },
})
