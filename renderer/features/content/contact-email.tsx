import { ExternalLink } from '../../ui/external-link.tsx'
import { useContent } from './use-content.ts'

/** Nothing, until an administrator gives an address. */
export function ContactEmail({ size }: { size: 'xs' | 'sm' }) {
  const address = useContent().texts.contact_email
  if (!address) return null
  return (
    <ExternalLink href={`mailto:${address}`} size={size} underline="hover">
      {address}
    </ExternalLink>
  )
}
