import { Anchor, Button, CloseButton, Group, Paper, Stack, Table, Text, TextInput } from '@mantine/core'
import { useQueryClient } from '@tanstack/react-query'
import { useState } from 'react'
import { ARRIVALS, type ShipmentReply } from '../../../electron/domain/packages/schemas.ts'
import { formatDate } from '../../../electron/domain/parse/date.ts'
import { describeSent, hasLeft } from '../../../electron/domain/shipments/rules.ts'
import { CONDITIONS, type Item, type ShipmentDetail } from '../../../electron/domain/shipments/schemas.ts'
import type { ArgsOf } from '../../../preload/contract.ts'
import { call } from '../../ui/call.ts'
import { DataTable } from '../../ui/data-table.tsx'
import { FormDialog } from '../../ui/form-dialog.tsx'
import { counted } from '../../ui/format.ts'
import { notifyError } from '../../ui/notify.tsx'
import { useAction, useInvalidate } from '../../ui/use-call.ts'
import { SHIPMENT_READS } from './links.ts'
import { Scrolling, TubeName } from './parts.tsx'
import { type OwnTube, refuse, Scans, useTubeScans } from './scans.tsx'

function useChange(uuid: string) {
  const client = useQueryClient()
  const invalidate = useInvalidate()
  return async (args: ArgsOf<'shipments.act'>): Promise<void> => {
    client.setQueryData(['shipments.read', { uuid }], await call('shipments.act', args))
    void invalidate('shipments.list')
  }
}

/** A tube that is not on the list is a packing mistake, until the person says that it should go. */
function CheckByScan({ shipment: { uuid, items } }: { shipment: ShipmentDetail }) {
  const change = useChange(uuid)
  const [stray, setStray] = useState<OwnTube | null>(null)
  const scans = useTubeScans(async (tube) => {
    if (!items.some(({ tube_id }) => tube_id === tube.id)) {
      setStray(tube)
      refuse('O tubo não faz parte desta remessa.')
    }
    await change({ uuid, action: 'check', tubes: [tube.id] })
    return `${tube.code} conferido.`
  })
  return (
    <>
      <Scans scans={scans} />
      {stray && (
        <Button
          size="xs"
          variant="default"
          w="fit-content"
          onClick={() =>
            void change({ uuid, action: 'add', tubes: [{ id: stray.id, checked: true }] }).then(
              () => setStray(null),
              notifyError,
            )
          }
        >
          Incluir {stray.code} na remessa
        </Button>
      )}
    </>
  )
}

function AmountDialog({ item, onClose }: { item: Item; onClose(): void }) {
  const [amount, setAmount] = useState(item.amount ?? '')
  const save = useAction('shipments.act', { invalidates: SHIPMENT_READS, onSuccess: onClose })
  return (
    <FormDialog
      title={item.code}
      submitLabel="Salvar"
      pending={save.isPending}
      error={save.error}
      onClose={onClose}
      onSubmit={() =>
        save.mutate({
          uuid: item.shipment,
          action: 'add',
          tubes: [{ id: item.tube_id, amount, checked: item.checked }],
        })
      }
    >
      <TextInput
        label="Quantidade a enviar"
        description="Em branco, vai o tubo inteiro."
        placeholder="200 μL"
        data-autofocus
        value={amount}
        onChange={(event) => setAmount(event.currentTarget.value)}
      />
    </FormDialog>
  )
}

function describeReturn({ returned_date, returned_amount, condition }: Item): string {
  if (!returned_date) return '—'
  return [formatDate(returned_date), returned_amount, condition && CONDITIONS[condition]]
    .filter(Boolean)
    .join(' · ')
}

type ReceiptLine = ShipmentReply['receipt'][number]

function Arrival({ line }: { line: ReceiptLine | undefined }) {
  if (!line?.condition) return '—'
  return (
    <Text inherit c={line.condition === 'intact' ? undefined : 'red'}>
      {[formatDate(line.received_date ?? ''), ARRIVALS[line.condition], line.notes]
        .filter(Boolean)
        .join(' · ')}
    </Text>
  )
}

export function ShipmentTubes({
  shipment,
  receipt = [],
}: {
  shipment: ShipmentDetail
  receipt?: ReceiptLine[]
}) {
  const lines = new Map(receipt.map((line) => [line.item, line]))
  const missing = receipt.filter(({ condition }) => condition === 'missing').length
  const { uuid, items } = shipment
  const change = useChange(uuid)
  const [editing, setEditing] = useState<Item | null>(null)
  const left = hasLeft(shipment)
  const act = (action: 'check' | 'remove', item: Item) => () =>
    void change({ uuid, action, tubes: [item.tube_id] }).catch(notifyError)
  const tally = left
    ? counted(shipment.returned_count, 'devolvido')
    : counted(items.filter(({ checked }) => checked).length, 'conferido')
  return (
    <Paper withBorder p="sm" flex="3 1 700px" miw={0}>
      <Stack gap="xs">
        {!left && <CheckByScan shipment={shipment} />}
        <Text size="sm" fw={600}>
          {counted(items.length, 'tubo')}, {tally}
          {missing > 0 && `. ${counted(missing, 'não chegou', 'não chegaram')} ao destinatário`}
        </Text>
        <Scrolling label="Tubos da remessa" reserved={left ? 250 : 300}>
          <DataTable
            stickyHeader
            verticalSpacing={3}
            head={[
              'Tubo',
              'Onde está',
              'Quantidade',
              ...(lines.size > 0 ? ['Chegada'] : []),
              left ? 'Devolução' : 'Conferência',
            ]}
          >
            {items.map((item) => (
              <Table.Tr key={item.uuid}>
                <Table.Td>
                  <TubeName tube={item} to={`/registros?registro=${item.record_id}`} />
                </Table.Td>
                <Table.Td>{item.location}</Table.Td>
                <Table.Td style={{ whiteSpace: item.whole ? 'nowrap' : undefined }}>
                  {left ? (
                    describeSent(item)
                  ) : (
                    <Anchor
                      component="button"
                      inherit
                      title="Alterar a quantidade"
                      onClick={() => setEditing(item)}
                    >
                      {describeSent(item)}
                    </Anchor>
                  )}
                </Table.Td>
                {lines.size > 0 && (
                  <Table.Td>
                    <Arrival line={lines.get(item.uuid)} />
                  </Table.Td>
                )}
                <Table.Td>
                  {left ? (
                    describeReturn(item)
                  ) : (
                    <Group gap="xs" justify="space-between" wrap="nowrap">
                      {item.checked ? (
                        'Conferido'
                      ) : (
                        <Button
                          size="compact-xs"
                          variant="default"
                          aria-label={`Conferir ${item.code}`}
                          onClick={act('check', item)}
                        >
                          Conferir
                        </Button>
                      )}
                      <CloseButton
                        aria-label={`Tirar ${item.code}`}
                        title="Tirar da remessa"
                        onClick={act('remove', item)}
                      />
                    </Group>
                  )}
                </Table.Td>
              </Table.Tr>
            ))}
          </DataTable>
        </Scrolling>
      </Stack>
      {editing && <AmountDialog item={editing} onClose={() => setEditing(null)} />}
    </Paper>
  )
}
