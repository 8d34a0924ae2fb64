import { Group, NativeSelect, Paper } from '@mantine/core'
import { IconTruck } from '@tabler/icons-react'
import { keepPreviousData } from '@tanstack/react-query'
import { useSearchParams } from 'react-router-dom'
import { shipmentLink } from '../../../electron/domain/shipments/rules.ts'
import { SHIPMENT_STATES, shipmentQuerySchema } from '../../../electron/domain/shipments/schemas.ts'
import { ListSearch, ListTable, useListSearch } from '../../ui/list-search.tsx'
import { useCall } from '../../ui/use-call.ts'
import { useScan } from '../../ui/use-scan.ts'
import { optionsOf } from '../../ui/options-of.ts'
import { shipmentHead, ShipmentRow, StateBadges } from './parts.tsx'
import { RequestList } from './request-list.tsx'
import { ShipmentsFrame } from './shipments-frame.tsx'

const FILTERS = {
  '': 'Todas',
  open: 'Em aberto',
  overdue: 'Atrasadas',
  to_review: 'A revisar',
  ...SHIPMENT_STATES,
}
const HEAD = shipmentHead('Destinatário', 'Devolvidos')

function ShipmentList() {
  const [params, setParams] = useSearchParams()
  const state = shipmentQuerySchema.shape.state.safeParse(params.get('situacao')).data
  const finder = useListSearch()
  const { search } = finder.query
  const list = useCall('shipments.list', { state, ...finder.query }, { placeholderData: keepPreviousData })
  useScan(finder.find)
  return (
    <Paper withBorder p="sm">
      <Group gap="xs" mb="xs">
        <ListSearch
          of={finder}
          aria-label="Buscar remessa"
          placeholder="Remessa, destinatário, rastreio ou código de um tubo"
        />
        <NativeSelect
          aria-label="Situação"
          data={optionsOf(FILTERS)}
          value={state ?? ''}
          onChange={({ currentTarget: { value } }) => {
            setParams(value ? { situacao: value } : {})
            finder.setPage(1)
          }}
        />
      </Group>
      <ListTable
        of={finder}
        list={list}
        aria-label="Remessas"
        head={HEAD}
        empty={{
          icon: IconTruck,
          title: state || search ? 'Nenhuma remessa encontrada' : 'Nenhuma remessa ainda',
          description: 'Aqui ficam as remessas dos seus tubos e dos tubos do seu grupo.',
        }}
      >
        {(shipment) => (
          <ShipmentRow
            key={shipment.uuid}
            shipment={shipment}
            to={shipmentLink(shipment.uuid)}
            lab={shipment.recipient}
            arrived={shipment.returned_count}
          >
            <StateBadges shipment={shipment} />
          </ShipmentRow>
        )}
      </ListTable>
    </Paper>
  )
}

export default function ShipmentsPage() {
  const [params] = useSearchParams()
  const tab = params.has('solicitacoes') ? 'solicitacoes' : 'remessas'
  return (
    <ShipmentsFrame tab={tab}>{tab === 'solicitacoes' ? <RequestList /> : <ShipmentList />}</ShipmentsFrame>
  )
}
