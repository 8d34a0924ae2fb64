import { Paper } from '@mantine/core'
import { IconPackageImport } from '@tabler/icons-react'
import { keepPreviousData } from '@tanstack/react-query'
import { useState } from 'react'
import { packageLink } from '../../../electron/domain/packages/files.ts'
import { ListTable } from '../../ui/list-search.tsx'
import { useCall } from '../../ui/use-call.ts'
import { shipmentHead, ShipmentRow } from '../shipments/parts.tsx'
import { ShipmentsFrame } from '../shipments/shipments-frame.tsx'
import { ArrivalBadges } from './badges.tsx'

const PAGE_SIZE = 25
const HEAD = shipmentHead('Origem', 'Recebidos')

export default function PackagesPage() {
  const [page, setPage] = useState(1)
  const query = { page, page_size: PAGE_SIZE }
  const list = useCall('packages.list', query, { placeholderData: keepPreviousData })
  return (
    <ShipmentsFrame tab="recebidas">
      <Paper withBorder p="sm">
        <ListTable
          of={{ query, setPage }}
          list={list}
          aria-label="Remessas recebidas"
          head={HEAD}
          empty={{
            icon: IconPackageImport,
            title: 'Nenhuma remessa recebida',
            description:
              'Quando outro laboratório enviar tubos, peça o pacote da remessa e use Abrir pacote.',
          }}
        >
          {(pack) => (
            <ShipmentRow
              key={pack.uuid}
              shipment={pack}
              to={packageLink(pack.uuid)}
              lab={pack.lab}
              arrived={pack.received_count}
            >
              <ArrivalBadges pack={pack} />
            </ShipmentRow>
          )}
        </ListTable>
      </Paper>
    </ShipmentsFrame>
  )
}
