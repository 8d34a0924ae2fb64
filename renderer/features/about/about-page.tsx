import { Avatar, Card, Group, SimpleGrid, Stack, Text, ThemeIcon, Title } from '@mantine/core'
import { IconDatabase, IconMicroscope, IconPaw, IconSnowflake, IconUser } from '@tabler/icons-react'
import type { ReactNode } from 'react'
import { councilSeats, type Seat } from '../../../electron/domain/content/council.ts'
import { COUNCIL_ROLES, itemsOf } from '../../../electron/domain/content/schemas.ts'
import references from '../../../resources/content/taxonomic-references.json' with { type: 'json' }
import { Carousel } from '../../ui/carousel.tsx'
import { ExternalLink } from '../../ui/external-link.tsx'
import { Hero } from '../../ui/hero.tsx'
import { PageHeader } from '../../ui/page.tsx'
import { useContent, useItemImage } from '../content/use-content.ts'

const STEPS = [
  {
    title: 'Captura e amostragem',
    icon: IconPaw,
    text: 'A equipe de campo identifica o animal, anota o local, a data e as licenças, e coleta as amostras.',
  },
  {
    title: 'Diagnóstico',
    icon: IconMicroscope,
    text: 'As alíquotas são testadas na própria instituição ou em um laboratório parceiro.',
  },
  {
    title: 'Armazenamento local',
    icon: IconSnowflake,
    text: 'O material fica guardado na instituição depositante ou em uma coleção, com a localização de cada tubo.',
  },
  {
    title: 'Banco de dados',
    icon: IconDatabase,
    text: 'Hospedeiros, amostras e resultados ficam disponíveis para consulta por toda a rede.',
  },
]

function Section({
  title,
  description,
  children,
}: {
  title: string
  description?: string
  children: ReactNode
}) {
  return (
    <Stack component="section" gap="xs">
      <PageHeader order={2} title={title} description={description} />
      {children}
    </Stack>
  )
}

function SeatCard({ seat: { role, member }, place }: { seat: Seat; place: string }) {
  return (
    <Card component="article">
      <Group wrap="nowrap">
        <Avatar size={56} color="forest" src={useItemImage(member)} alt="" aria-hidden>
          <IconUser size={28} stroke={1.5} />
        </Avatar>
        <div>
          <Title order={3}>{member?.name ?? COUNCIL_ROLES[role]}</Title>
          <Text size="sm" c="dimmed">
            {member ? [COUNCIL_ROLES[role], member.institution].filter(Boolean).join(' · ') : place}
          </Text>
        </div>
      </Group>
    </Card>
  )
}

export default function AboutPage() {
  const seats = councilSeats(itemsOf(useContent(), 'member'))
  return (
    <Stack w="100%" maw={1240} mx="auto" px="lg" py="md" gap="md">
      <Hero title="Sobre o BIONABIO">
        Uma rede nacional e colaborativa de biorrepositórios para a vigilância de patógenos na fauna silvestre
        brasileira. Pesquisadores e instituições registram hospedeiros, amostras e diagnósticos em um banco
        comum, para que o material já coletado possa ser encontrado e estudado.
      </Hero>
      <Section title="Como funciona">
        <Carousel
          label="Como funciona"
          slides={STEPS.map(({ title, icon: Icon, text }, index) => (
            <Card key={title} component="article">
              <Group gap="sm" mb="xs" wrap="nowrap">
                <ThemeIcon size={40} radius="md" variant="light">
                  <Icon size={24} stroke={1.6} />
                </ThemeIcon>
                <Title order={3}>
                  {index + 1}. {title}
                </Title>
              </Group>
              <Text size="sm" c="dimmed">
                {text}
              </Text>
            </Card>
          ))}
        />
      </Section>
      <Section title="Conselho da rede">
        <Carousel
          label="Conselho da rede"
          byPage
          slides={seats.map((seat, index) => (
            <SeatCard key={index} seat={seat} place={`Assento ${index + 1} de ${seats.length}`} />
          ))}
        />
      </Section>
      <Section
        title="Referências taxonômicas"
        description="Onde conferir um nome científico. Lista compilada por um modelo de linguagem; as entidades citadas não têm vínculo com o aplicativo. Os links abrem no navegador."
      >
        <SimpleGrid cols={{ base: 1, xs: 2, md: 4 }} spacing="sm">
          {references.groups.map((group) => (
            <Card key={group.name} component="section" aria-label={group.name}>
              <Title order={3}>{group.name}</Title>
              {group.references.map(({ title, by, url }) => (
                <Stack key={title} gap={0} mt="xs" align="flex-start">
                  <ExternalLink href={url} size="sm">
                    {title}
                  </ExternalLink>
                  <Text size="xs" c="dimmed">
                    {by}
                  </Text>
                </Stack>
              ))}
            </Card>
          ))}
        </SimpleGrid>
      </Section>
    </Stack>
  )
}
