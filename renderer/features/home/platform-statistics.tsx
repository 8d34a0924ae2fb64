import { Card, Group, SimpleGrid, Stack, Text, ThemeIcon, Title } from '@mantine/core'
import { IconMicroscope, IconPaw, IconVirus } from '@tabler/icons-react'
import { abbreviateCount } from '../../../electron/domain/counts.ts'
import { NO_TOTALS } from '../../../electron/domain/statistics/general.ts'
import type { Icon } from '../../ui/feature.ts'
import { Carousel } from '../../ui/carousel.tsx'
import { LoadingState } from '../../ui/states.tsx'
import { useCall } from '../../ui/use-call.ts'

interface TotalsCardProps {
  title: string
  icon: Icon
  color: string
  totals: Record<string, number>
}

function TotalsCard({ title, icon: Icon, color, totals }: TotalsCardProps) {
  return (
    <Card component="section" aria-label={title}>
      <Group gap="xs" mb="sm">
        <ThemeIcon size={32} radius="xl" variant="light" color={color}>
          <Icon size={19} stroke={1.7} />
        </ThemeIcon>
        <Title order={3}>{title}</Title>
      </Group>
      <SimpleGrid component="dl" cols={3} spacing="xs" m={0}>
        {Object.entries(totals).map(([label, total]) => (
          <Stack key={label} gap={0} justify="flex-end" style={{ flexDirection: 'column-reverse' }}>
            <Text component="dt" size="xs" c="dimmed">
              {label}
            </Text>
            <Text component="dd" fz={28} fw={650} lh={1.25}>
              {abbreviateCount(total)}
            </Text>
          </Stack>
        ))}
      </SimpleGrid>
    </Card>
  )
}

export function PlatformStatistics() {
  const { data = NO_TOTALS, isPending } = useCall('statistics.totals', undefined)
  const { vertebrados, patogenos, laboratorios } = data
  const cards: TotalsCardProps[] = [
    {
      title: 'Vertebrados',
      icon: IconPaw,
      color: 'forest',
      totals: {
        Espécimes: vertebrados.total_especimes,
        Espécies: vertebrados.especies_unicas,
        Famílias: vertebrados.familias_unicas,
      },
    },
    {
      title: 'Patógenos',
      icon: IconVirus,
      color: 'orange',
      totals: {
        Diagnósticos: patogenos.total_diagnosticos,
        'Patógenos únicos': patogenos.patogenos_unicos,
        Tipos: patogenos.tipos_patogenos,
      },
    },
    {
      title: 'Laboratórios',
      icon: IconMicroscope,
      color: 'blue',
      totals: {
        Parceiros: laboratorios.total_parceiros,
        'Projetos ativos': laboratorios.projetos_ativos,
        Colaborações: laboratorios.colaboracoes,
      },
    },
  ]
  return (
    <Stack component="section" gap="xs" mt={4}>
      <Title order={2}>Estatísticas da Plataforma</Title>
      {isPending ? (
        <LoadingState height={164} />
      ) : (
        <Carousel
          label="Estatísticas da Plataforma"
          loop
          slides={cards.map((card) => (
            <TotalsCard key={card.title} {...card} />
          ))}
        />
      )}
    </Stack>
  )
}
