import { Paper } from '@mantine/core'
import { IconPackageImport } from '@tabler/icons-react'
import { keepPreviousData } from '@tanstack/react-query'
import { useState } from 'react'
import { packageLink } from '../../../electron/domain/packages/files.ts'
import { DataTable } from '../../ui/data-table.tsx'
import { Pager } from '../../ui/pager.tsx'
import { EmptyState, Loaded } from '../../ui/states.tsx'
import { useCall } from '../../ui/use-call.ts'
import { shipmentHead, ShipmentRow } from '../shipments/parts.tsx'
import { ShipmentsFrame } from '../shipments/shipments-frame.tsx'
import { ArrivalBadges } from './badges.tsx'

const PAGE_SIZE = 25
const HEAD = shipmentHead('Origem', 'Recebidos')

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
                    <ShipmentRow
                      key={pack.uuid}
                      shipment={pack}
                      to={packageLink(pack.uuid)}
                      lab={pack.lab}
                      arrived={pack.received_count}
                    >
                      <ArrivalBadges pack={pack} />
                    </ShipmentRow>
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
