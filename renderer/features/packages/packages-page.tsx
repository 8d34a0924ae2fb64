import { Anchor, Paper, Table } from '@mantine/core'
import { IconPackageImport } from '@tabler/icons-react'
import { keepPreviousData } from '@tanstack/react-query'
import { useState } from 'react'
import { Link } from 'react-router-dom'
import { packageLink } from '../../../electron/domain/packages/files.ts'
import { formatDate } from '../../../electron/domain/parse/date.ts'
import { SHIPMENT_KINDS } from '../../../electron/domain/shipments/schemas.ts'
import { DataTable } from '../../ui/data-table.tsx'
import { Pager } from '../../ui/pager.tsx'
import { EmptyState, Loaded } from '../../ui/states.tsx'
import { useCall } from '../../ui/use-call.ts'
import { ShipmentsFrame } from '../shipments/shipments-frame.tsx'
import { ArrivalBadges } from './badges.tsx'

const PAGE_SIZE = 25
const HEAD = ['Remessa', 'Origem', 'Tipo', 'Tubos', 'Recebidos', 'Envio', 'Devolução prevista', 'Situação']

export default function PackagesPage() {
  const [page, setPage] = useState(1)
  const list = useCall('packages.list', { page, page_size: PAGE_SIZE }, { placeholderData: keepPreviousData })
  return (
    <ShipmentsFrame tab="recebidas">
      <Paper withBorder p="sm">
        <Loaded query={list}>
          {({ results, count }) =>
            count === 0 ? (
              <EmptyState
                icon={IconPackageImport}
                title="Nenhuma remessa recebida"
                description="Quando outro laboratório enviar tubos, peça o pacote da remessa e use Abrir pacote."
              />
            ) : (
              <>
                <DataTable aria-label="Remessas recebidas" head={HEAD}>
                  {results.map((pack) => (
                    <Table.Tr key={pack.uuid}>
                      <Table.Td>
                        <Anchor component={Link} inherit to={packageLink(pack.uuid)}>
                          {pack.code}
                        </Anchor>
                      </Table.Td>
                      {[pack.lab, SHIPMENT_KINDS[pack.kind], pack.tube_count, pack.received_count].map(
                        (cell, at) => (
                          <Table.Td key={at}>{cell}</Table.Td>
                        ),
                      )}
                      <Table.Td>{formatDate(pack.sent_date ?? '—')}</Table.Td>
                      <Table.Td>{formatDate(pack.return_due_date ?? '—')}</Table.Td>
                      <Table.Td>
                        <ArrivalBadges pack={pack} />
                      </Table.Td>
                    </Table.Tr>
                  ))}
                </DataTable>
                <Pager total={Math.ceil(count / PAGE_SIZE)} page={page} onChange={setPage} />
              </>
            )
          }
        </Loaded>
      </Paper>
    </ShipmentsFrame>
  )
}
