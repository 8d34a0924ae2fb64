import { Group, Paper, SimpleGrid, Skeleton, Text, ThemeIcon } from '@mantine/core'
import { IconCircleCheck, IconClock, IconDatabase, IconMicroscope, IconPaw } from '@tabler/icons-react'
import { memo } from 'react'
import type { Summary } from '../../../electron/domain/records/schemas.ts'
import { formatCount } from '../../ui/format.ts'
import classes from './records.module.css'

const CARDS = [
  { key: 'total', label: 'Total de registros', icon: IconDatabase, color: 'gray' },
  { key: 'concluido', label: 'Concluídos', icon: IconCircleCheck, color: 'green' },
  { key: 'aguardando_diagnostico', label: 'Aguardando diagnóstico', icon: IconMicroscope, color: 'blue' },
  { key: 'aguardando_amostra', label: 'Aguardando amostra', icon: IconClock, color: 'yellow' },
  { key: 'especies', label: 'Espécies distintas', icon: IconPaw, color: 'forest' },
] as const

export const SummaryCards = memo(function SummaryCards({
  summary,
  failed,
}: {
  summary: Summary | undefined
  failed: boolean
}) {
  return (
    <SimpleGrid
      component="section"
      aria-label="Resumo dos registros"
      cols={{ base: 2, xs: 3, md: 5 }}
      spacing="xs"
    >
      {CARDS.map(({ key, label, icon: Icon, color }) => (
        <Paper key={key} role="group" aria-label={label} className={classes.summary} withBorder>
          <Group h="100%" gap="sm" wrap="nowrap">
            <ThemeIcon className={classes.wideOnly} variant="light" color={color} size={34} radius="md">
              <Icon size={20} stroke={1.7} />
            </ThemeIcon>
            <div>
              {summary || failed ? (
                <Text fw={650} fz={18} lh="22px">
                  {summary ? formatCount(summary[key]) : '—'}
                  {summary?.atLeast?.includes(key) && ' ou mais'}
                </Text>
              ) : (
                <Skeleton h={18} my={2} w={48} />
              )}
              <Text size="xs" c="dimmed">
                {label}
              </Text>
            </div>
          </Group>
        </Paper>
      ))}
    </SimpleGrid>
  )
})
