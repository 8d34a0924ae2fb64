import { Anchor, Badge, Paper, Table } from '@mantine/core'
import { IconFileCheck } from '@tabler/icons-react'
import { keepPreviousData } from '@tanstack/react-query'
import { Link } from 'react-router-dom'
import { reportLink, type ResultReport } from '../../../electron/domain/result-reports/schemas.ts'
import { listSome } from '../../../electron/domain/runs/layout.ts'
import { call } from '../../ui/call.ts'
import { formatCount, formatInstant } from '../../ui/format.ts'
import { ListSearch, ListTable, useListSearch } from '../../ui/list-search.tsx'
import { Page } from '../../ui/page.tsx'
import { RunTabs } from '../../ui/run-tabs.tsx'
import { useCall } from '../../ui/use-call.ts'
import { allPages, SaveSheetButton } from '../documents/save-sheet-button.tsx'

const HEAD = ['Laudo', 'Emissão', 'Solicitante', 'Animais', 'Resultados', 'Liberado por', 'Situação']

function stateOf({ replaced_by, replaces, changes, test_count, edition }: ResultReport) {
  if (replaced_by) return { color: 'gray', label: 'Substituído' }
  if (changes.length > 0) return { color: 'red', label: 'Resultados mudaram' }
  if (test_count === 0) return { color: 'gray', label: 'Cancelamento' }
  return { color: undefined, label: replaces ? `Em vigor, versão ${edition}` : 'Em vigor' }
}

function ReportRow({ report }: { report: ResultReport }) {
  const { color, label } = stateOf(report)
  return (
    <Table.Tr>
      <Table.Td style={{ whiteSpace: 'nowrap' }}>
        <Anchor component={Link} inherit to={reportLink(report.uuid)}>
          {report.number}
        </Anchor>
      </Table.Td>
      <Table.Td>{formatInstant(report.issued_at)}</Table.Td>
      <Table.Td>{report.requester}</Table.Td>
      <Table.Td>{listSome(report.animals, 3)}</Table.Td>
      <Table.Td>{formatCount(report.test_count)}</Table.Td>
      <Table.Td>{report.released_by}</Table.Td>
      <Table.Td>
        <Badge color={color} miw="max-content">
          {label}
        </Badge>
      </Table.Td>
    </Table.Tr>
  )
}

async function reportsTable(search: string) {
  const reports = await allPages((page) => call('resultReports.list', { ...page, search }))
  return {
    caption: search ? `Laudos, pela busca "${search}"` : 'Laudos',
    head: [...HEAD, 'Substitui'],
    rows: reports.map((report) => [
      report.number,
      formatInstant(report.issued_at),
      report.requester,
      report.animals.join(', '),
      report.test_count,
      report.released_by,
      stateOf(report).label,
      report.replaces?.number ?? null,
    ]),
  }
}

export default function ReportsPage() {
  const finder = useListSearch()
  const { search } = finder.query
  const list = useCall('resultReports.list', finder.query, { placeholderData: keepPreviousData, gcTime: 0 })
  return (
    <Page
      title="Laudos"
      description="Para emitir um, use Emitir laudo na página de um animal ou de uma corrida, ou em uma seleção do Banco de Amostras."
      actions={
        <>
          <RunTabs current="laudos" />
          <SaveSheetButton name="laudos" read={() => reportsTable(search)} />
        </>
      }
    >
      <Paper withBorder p="sm">
        <ListSearch
          of={finder}
          mb="xs"
          aria-label="Buscar laudo"
          placeholder="Número, solicitante ou ID do animal"
        />
        <ListTable
          of={finder}
          list={list}
          aria-label="Laudos"
          head={HEAD}
          empty={{
            icon: IconFileCheck,
            title: search ? 'Nenhum laudo encontrado' : 'Nenhum laudo ainda',
            description: 'Aqui ficam os laudos emitidos por você e pelo seu grupo.',
          }}
        >
          {(report) => <ReportRow key={report.uuid} report={report} />}
        </ListTable>
      </Paper>
    </Page>
  )
}
