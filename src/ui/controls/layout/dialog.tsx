import { X } from 'lucide-react'
import { Dialog as Radix } from 'radix-ui'
import { type ReactNode, useState } from 'react'
import { Button, IconButton } from '../button.tsx'
import { Guarded } from './guarded.tsx'

interface DialogProps {
  title: string
  description: string
  wide?: boolean
  /** The buttons, with the main one last. */
  footer?: ReactNode
  /** Ends the footer with a button that closes the dialog. */
  done?: boolean
  onClose: () => void
  /** Runs once the focus is back where it was, so that it can move it on. */
  afterClose?: () => void
  children: ReactNode
}

/** Open for as long as it is rendered. */
export function Dialog({
  title,
  description,
  wide,
  footer,
  done,
  onClose,
  afterClose,
  children,
}: DialogProps): ReactNode {
  const [opener] = useState(document.activeElement)
  const returnFocus = (event: Event): void => {
    event.preventDefault()
    if (opener instanceof HTMLElement) opener.focus()
    afterClose?.()
  }
  return (
    <Radix.Root open onOpenChange={onClose}>
      <Radix.Portal>
        <Radix.Overlay className="overlay">
          <Radix.Content className={wide ? 'dialog wide' : 'dialog'} onCloseAutoFocus={returnFocus}>
            <Radix.Title>{title}</Radix.Title>
            <Radix.Description className="muted">{description}</Radix.Description>
            <div className="dialog-body">
              <Guarded>{children}</Guarded>
            </div>
            {(footer || done) && (
              <div className="dialog-footer">
                {footer}
                {done && (
                  <Button variant="primary" onClick={onClose}>
                    Done
                  </Button>
                )}
              </div>
            )}
            <div className="dialog-close">
              <IconButton icon={X} label="Close" onClick={onClose} />
            </div>
          </Radix.Content>
        </Radix.Overlay>
      </Radix.Portal>
    </Radix.Root>
  )
}
