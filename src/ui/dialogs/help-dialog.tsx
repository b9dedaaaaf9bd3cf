import type { ReactNode } from 'react'
import { Dialog } from '../controls/dialog.tsx'
import { ManualLink } from '../controls/manual-link.tsx'
import { closeDialog } from '../store/dialogs.ts'
import './dialogs.css'

const mac = navigator.userAgent.includes('Mac')
const command = mac ? 'Cmd' : 'Ctrl'

const shortcuts = {
  'Next operation': 'Alt+PageDown',
  'Previous operation': 'Alt+PageUp',
  Import: `${command}+O`,
  Export: `${command}+S`,
  'Let Tab leave the editor, or indent again': mac ? 'Ctrl+Shift+M' : 'Ctrl+M',
  Complete: 'Ctrl+Space',
  'Quick fix': `${command}+.`,
  'Next problem in the editor': 'F8',
  'Format the script': navigator.userAgent.includes('Linux') ? 'Ctrl+Shift+I' : 'Shift+Alt+F',
  'Comment or uncomment': `${command}+/`,
  Find: `${command}+F`,
  'This list': 'F1',
}

export function HelpDialog(): ReactNode {
  return (
    <Dialog
      title="Help and shortcuts"
      description="Results follow your typing: there is nothing to run. Nothing you paste leaves this browser."
      onClose={closeDialog}
    >
      <table className="table shortcuts">
        <tbody>
          {Object.entries(shortcuts).map(([action, keys]) => (
            <tr key={action}>
              <th scope="row">{action}</th>
              <td>
                <kbd>{keys}</kbd>
              </td>
            </tr>
          ))}
        </tbody>
      </table>
      <div className="row help-links">
        <ManualLink to="index.html">Manual</ManualLink>
        <ManualLink to="tutorial.html">Tutorial</ManualLink>
        <ManualLink to="fidelity.html">How exact the answers are</ManualLink>
        <ManualLink to="../licenses.txt">Licences</ManualLink>
      </div>
    </Dialog>
  )
}
