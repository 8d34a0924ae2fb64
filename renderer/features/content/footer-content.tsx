import { Group, Image } from '@mantine/core'
import { type Item, itemsOf, LOGO_ROLES } from '../../../electron/domain/content/schemas.ts'
import { ExternalLink } from '../../ui/external-link.tsx'
import { ContactEmail } from './contact-email.tsx'
import { useContent, useItemImage } from './use-content.ts'

function Logo({ logo }: { logo: Item<'logo'> }) {
  const source = useItemImage(logo)
  if (!source) return null
  const name = `${LOGO_ROLES[logo.role]}: ${logo.name}`
  // Logos are drawn for paper, so they keep a white ground in the dark theme.
  const image = (
    <Image
      src={source}
      alt={name}
      title={name}
      h={30}
      w="auto"
      maw={140}
      fit="contain"
      bg="white"
      p={2}
      radius="xs"
    />
  )
  return logo.url ? <ExternalLink href={logo.url}>{image}</ExternalLink> : image
}

export default function FooterContent() {
  const logos = itemsOf(useContent(), 'logo')
  return (
    <>
      <ContactEmail size="xs" />
      {logos.length > 0 && (
        <Group gap="xs" py={4}>
          {logos.map((logo) => (
            <Logo key={logo.id} logo={logo} />
          ))}
        </Group>
      )}
    </>
  )
}
