import { Anchor, Button, Paper, Table } from '@mantine/core'
import { IconGridDots, IconPlus } from '@tabler/icons-react'
import { keepPreviousData } from '@tanstack/react-query'
import { Link } from 'react-router-dom'
import { formatDate } from '../../../electron/domain/parse/date.ts'
import { FORMAT_LABELS } from '../../../electron/domain/runs/layout.ts'
import { testRunLink } from '../../ui/deposit-links.ts'
import { counted, formatCount } from '../../ui/format.ts'
import { ListSearch, ListTable, useListSearch } from '../../ui/list-search.tsx'
import { Page } from '../../ui/page.tsx'
import { NEW_RUN, runLink } from '../../ui/run-links.tsx'
import { RunTabs } from '../../ui/run-tabs.tsx'
import { useCall } from '../../ui/use-call.ts'
import { StateBadge } from './parts.tsx'

const COUNTS = ['Amostras', 'Testes', 'Positivos', 'Inconclusivos'].map((label) => ({
  label,
  ta: 'right' as const,
}))

export default function RunsPage() {
  const finder = useListSearch()
  const { search } = finder.query
  const list = useCall('runs.list', finder.query, { placeholderData: keepPreviousData, staleTime: 0 })
  return (
    <Page
      title="Corridas"
      actions={
        <>
          <RunTabs current="corridas" />
          <Button variant="default" component={Link} to={testRunLink()}>
            Digitar resultados
          </Button>
          <Button leftSection={<IconPlus size={16} />} component={Link} to={NEW_RUN}>
            Nova corrida
          </Button>
        </>
      }
    >
      <Paper withBorder p="sm">
        <ListSearch
          of={finder}
          mb="xs"
          aria-label="Buscar corrida"
          placeholder="Nome da corrida ou do ensaio"
        />
        <ListTable
          of={finder}
          list={list}
          aria-label="Corridas"
          head={['Corrida', 'Ensaio', 'Formato', 'Data', ...COUNTS, 'Situação']}
          empty={{
            icon: IconGridDots,
            title: search ? 'Nenhuma corrida encontrada' : 'Nenhuma corrida ainda',
            description:
              'Monte a placa, solte nela o arquivo do termociclador, confira e libere os resultados.',
          }}
        >
          {(run) => (
            <Table.Tr key={runLink(run)}>
              <Table.Td>
                <Anchor component={Link} inherit to={runLink(run)}>
                  {run.name ?? 'Sem nome'}
                </Anchor>
              </Table.Td>
              <Table.Td>{run.assay}</Table.Td>
              <Table.Td style={{ whiteSpace: 'nowrap' }}>
                {run.format ? FORMAT_LABELS[run.format] : 'Sem placa'}
              </Table.Td>
              <Table.Td>{formatDate(run.date ?? '—')}</Table.Td>
              <Table.Td ta="right">{formatCount(run.samples)}</Table.Td>
              {[run.tests, run.positive, run.inconclusive].map((number, at) => (
                <Table.Td key={at} ta="right">
                  {run.state === 'released' ? formatCount(number) : '—'}
                  {at === 1 && run.positive_pools > 0 && ` · ${counted(run.positive_pools, 'pool')}`}
                </Table.Td>
              ))}
              <Table.Td>
                <StateBadge state={run.state} />
              </Table.Td>
            </Table.Tr>
          )}
        </ListTable>
      </Paper>
    </Page>
  )
}
