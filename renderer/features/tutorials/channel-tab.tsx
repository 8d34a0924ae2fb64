import { Anchor, Badge, Card, Center, Group, Image, SimpleGrid, Stack, Text, Title } from '@mantine/core'
import { IconPlayerPlay } from '@tabler/icons-react'
import type { ReactNode } from 'react'
import { Link } from 'react-router-dom'
import { type Item, itemsOf } from '../../../electron/domain/content/schemas.ts'
import { formatDate } from '../../../electron/domain/parse/date.ts'
import type { Guide } from '../../../electron/domain/tutorials/guides.ts'
import { ExternalLink } from '../../ui/external-link.tsx'
import { counted } from '../../ui/format.ts'
import { useContent, useItemImage } from '../content/use-content.ts'
import { MANUAL } from './manual.ts'
import classes from './tutorials.module.css'

const LINK = { className: classes.link, underline: 'hover', inherit: true } as const

interface TutorialCardProps {
  /** Its title, as the link that covers the card. */
  link: ReactNode
  description: string
  thumbnail?: string
  facts: string[]
}

function TutorialCard({ link, description, thumbnail, facts }: TutorialCardProps) {
  return (
    <Card component="article" className={classes.card} p="sm">
      <Card.Section className={classes.cover} mb="xs">
        {thumbnail ? (
          <Image src={thumbnail} alt="" className={classes.thumbnail} />
        ) : (
          <Center className={classes.thumbnail} pb="sm" c="white">
            <IconPlayerPlay size={40} stroke={1.4} />
          </Center>
        )}
      </Card.Section>
      <Title order={3}>{link}</Title>
      <Text size="sm" c="dimmed" mt={2} mb={6} flex={1}>
        {description}
      </Text>
      <Group gap="2px 8px">
        <Badge>Documentação</Badge>
        <Text size="xs" c="dimmed">
          {facts.filter(Boolean).join(' · ')}
        </Text>
      </Group>
    </Card>
  )
}

function GuideCard({ guide }: { guide: Guide }) {
  const source = guide.blocks.find((block) => block.type === 'image')?.source
  return (
    <TutorialCard
      link={
        <Anchor component={Link} to={`/tutoriais/${guide.slug}`} {...LINK}>
          {guide.title}
        </Anchor>
      }
      description={guide.summary}
      thumbnail={source && MANUAL.images[source]}
      facts={[`${guide.minutes} min de leitura`]}
    />
  )
}

function VideoCard({ video }: { video: Item<'video'> }) {
  const { url, name, description, date, duration, views } = video
  return (
    <TutorialCard
      link={
        <ExternalLink href={url} {...LINK}>
          {name}
        </ExternalLink>
      }
      description={description}
      thumbnail={useItemImage(video)}
      facts={[
        date && formatDate(date),
        duration,
        views && counted(Number(views), 'visualização', 'visualizações'),
      ]}
    />
  )
}

function Shelf({ title, children }: { title: string; children: ReactNode }) {
  return (
    <Stack component="section" gap="xs" aria-label={title}>
      <Title order={2}>{title}</Title>
      <SimpleGrid cols={{ base: 1, xs: 2, md: 3 }} spacing="sm">
        {children}
      </SimpleGrid>
    </Stack>
  )
}

export function ChannelTab() {
  const videos = itemsOf(useContent(), 'video')
  return (
    <Stack>
      <Shelf title="Guias ilustrados">
        {MANUAL.guides.map((guide) => (
          <GuideCard key={guide.slug} guide={guide} />
        ))}
      </Shelf>
      {videos.length > 0 && (
        <Shelf title="Vídeos">
          {videos.map((video) => (
            <VideoCard key={video.id} video={video} />
          ))}
        </Shelf>
      )}
    </Stack>
  )
}
