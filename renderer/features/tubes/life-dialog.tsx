import { Badge, Box, Modal, Stack, Table, Text } from '@mantine/core'
import { counted } from '../../../electron/domain/counts.ts'
import { formatDate } from '../../../electron/domain/parse/date.ts'
import { describeChange, eventLabel } from '../../../electron/domain/tubes/events.ts'
import type { TubeLife } from '../../../electron/domain/tubes/schemas.ts'
import { formatInstant } from '../../ui/format.ts'
import { Loaded } from '../../ui/states.tsx'
import { useCall } from '../../ui/use-call.ts'
import { ChosenTubes } from './chosen-tubes.tsx'
import type { TubeDialogProps } from './use-tube-action.tsx'

type LifeEvent = TubeLife['results'][number]

function detailsOf({ from_place, to_place, derived_tube, thaws, kind, notes }: LifeEvent): string {
  return [
    derived_tube && `Derivado: ${derived_tube}`,
    from_place && `Saiu de ${from_place}`,
    to_place && `Foi para ${to_place}`,
    thaws === 1 && kind !== 'thaw' && 'Descongelou',
    notes,
  ]
    .filter(Boolean)
    .join(' · ')
}

function Events({ life: { tube, initial, results }, id }: { life: TubeLife; id: number }) {
  const nameOf = ({ kind, reverses }: LifeEvent) => {
    const reversed = reverses && results.find(({ uuid }) => uuid === reverses)
    return reversed ? `${eventLabel(kind)} de ${eventLabel(reversed.kind).toLowerCase()}` : eventLabel(kind)
  }
  return (
    <Stack gap="xs">
      <ChosenTubes tubes={[{ ...tube, id }]} />
      <Text size="sm" c="dimmed">
        Quantidade inicial: {initial || 'desconhecida'} · {counted(tube.thaw_count, 'descongelamento')}
        {tube.derived_from && ` · Derivado de ${tube.derived_from}`}
      </Text>
      {results.length === 0 ? (
        <Text size="sm">Nada foi registrado neste tubo desde o cadastro.</Text>
      ) : (
        <Box mah="60vh" tabIndex={0} style={{ overflowY: 'auto' }}>
          <Table stickyHeader fz="xs" aria-label="Eventos do tubo">
            <Table.Thead>
              <Table.Tr>
                {['Data', 'Evento', 'Quantidade', 'Detalhes', 'Registrado por'].map((label) => (
                  <Table.Th key={label}>{label}</Table.Th>
                ))}
              </Table.Tr>
            </Table.Thead>
            <Table.Tbody>
              {results.map((event) => (
                <Table.Tr key={event.uuid}>
                  <Table.Td>{event.event_date && formatDate(event.event_date)}</Table.Td>
                  <Table.Td>
                    {nameOf(event)} {event.undone && <Badge color="gray">Desfeito</Badge>}
                    {event.needs_check && <Badge color="orange">A conferir</Badge>}
                  </Table.Td>
                  <Table.Td style={{ whiteSpace: 'nowrap' }}>{describeChange(event)}</Table.Td>
                  <Table.Td>{detailsOf(event)}</Table.Td>
                  <Table.Td>
                    {event.user ?? 'Importação'}
                    <Text inherit c="dimmed">
                      {formatInstant(event.at)}
                    </Text>
                  </Table.Td>
                </Table.Tr>
              ))}
            </Table.Tbody>
          </Table>
        </Box>
      )}
    </Stack>
  )
}

export default function LifeDialog({ tubes, onClose }: TubeDialogProps) {
  const id = tubes[0]?.id ?? 0
  const life = useCall('tubes.life', { id }, { gcTime: 0 })
  return (
    <Modal opened size={960} title="Vida do tubo" data-read-only onClose={onClose}>
      <Loaded query={life}>{(data) => <Events life={data} id={id} />}</Loaded>
    </Modal>
  )
}
