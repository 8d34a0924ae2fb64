import { Anchor, type AnchorProps } from '@mantine/core'
import type { ReactNode } from 'react'
import { call } from './call.ts'
import { notifyError } from './notify.tsx'

/** Opens an https or mailto address in the system's own program. */
export function openLink(url: string): void {
  call('app.openLink', { url }).catch(notifyError)
}

export function ExternalLink({ href, ...props }: AnchorProps & { href: string; children: ReactNode }) {
  return (
    <Anchor
      {...props}
      href={href}
      onClick={(event) => {
        event.preventDefault()
        openLink(href)
      }}
    />
  )
}
