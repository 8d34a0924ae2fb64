import { Anchor, Card, SimpleGrid, Stack, Text, ThemeIcon, Title } from '@mantine/core'
import { IconBook, IconDatabase, IconMicroscope, IconTestPipe } from '@tabler/icons-react'
import { Link } from 'react-router-dom'
import { useSession } from '../../ui/app-state.ts'
import { Hero } from '../../ui/hero.tsx'
import { PlatformStatistics } from './platform-statistics.tsx'

const ENTRANCES = [
  {
    title: 'Depósito',
    text: 'Armazene as informações sobre as suas amostras.',
    icon: IconTestPipe,
    link: 'Criar registro →',
    to: '/hospedeiro',
    membersOnly: true,
  },
  {
    title: 'Encontre um Laboratório',
    text: 'Busque parceiros por hospedeiro, tipo de amostra e patógeno.',
    icon: IconMicroscope,
    link: 'Explorar laboratórios →',
    to: '/laboratorios',
    membersOnly: false,
  },
  {
    title: 'Guias e Apoio',
    text: 'Aprenda a usar o aplicativo com guias ilustrados, passo a passo.',
    icon: IconBook,
    link: 'Acessar guias →',
    to: '/tutoriais',
    membersOnly: false,
  },
  {
    title: 'Banco de Amostras',
    text: 'Consulte, filtre, importe e exporte os registros da rede.',
    icon: IconDatabase,
    link: 'Ver registros →',
    to: '/registros',
    membersOnly: true,
  },
]

export default function HomePage() {
  const { user } = useSession()
  return (
    <Stack w="100%" maw={1240} mx="auto" my="auto" px="lg" py="md" gap="lg">
      <Hero title="Amostras da fauna silvestre, em rede">
        O BIONABIO reúne hospedeiros, amostras e diagnósticos de uma rede colaborativa de biorrepositórios,
        para a vigilância de patógenos na fauna brasileira.
      </Hero>
      <SimpleGrid cols={{ base: 1, xs: 2, md: 4 }} spacing="sm">
        {ENTRANCES.map(({ title, text, icon: Icon, link, to, membersOnly }) => (
          <Card key={to} component="section" aria-label={title}>
            <ThemeIcon size={40} radius="md" variant="light" mb="sm">
              <Icon size={24} stroke={1.6} />
            </ThemeIcon>
            <Title order={2}>{title}</Title>
            <Text size="sm" c="dimmed" mt={4} mb="sm" flex={1}>
              {text}
            </Text>
            {membersOnly && !user ? (
              <Text size="sm" c="dimmed" fs="italic">
                Faça login para acessar
              </Text>
            ) : (
              <Anchor component={Link} to={to} size="sm" fw={600} underline="hover" w="fit-content">
                {link}
              </Anchor>
            )}
          </Card>
        ))}
      </SimpleGrid>
      <PlatformStatistics />
    </Stack>
  )
}
