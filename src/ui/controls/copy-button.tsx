import { Check, Copy } from 'lucide-react'
import { type ComponentProps, type ReactNode, useEffect, useState } from 'react'
import { Button } from './button.tsx'

export async function copyText(text: string): Promise<boolean> {
  try {
    await navigator.clipboard.writeText(text)
    return true
  } catch {
    return false
  }
}

export function CopyButton({
  text,
  children = 'Copy',
  ...rest
}: ComponentProps<typeof Button> & { text: string }): ReactNode {
  const [copied, setCopied] = useState<boolean>()
  useEffect(() => {
    if (copied === undefined) return
    const timer = setTimeout(setCopied, 2000, undefined)
    return () => clearTimeout(timer)
  }, [copied])
  return (
    <Button {...rest} icon={copied ? Check : Copy} onClick={() => copyText(text).then(setCopied)}>
      <span aria-live="polite">
        {copied === undefined ? children : copied ? 'Copied' : 'Copying is blocked'}
      </span>
    </Button>
  )
}
