import {
  Alert,
  Button,
  CloseButton,
  Group,
  NativeSelect,
  Paper,
  Stack,
  Table,
  TextInput,
} from '@mantine/core'
import { IconScan } from '@tabler/icons-react'
import { useEffect, useState } from 'react'
import { useLocation, useNavigate } from 'react-router-dom'
import { z } from 'zod'
import { formatDate, today } from '../../../electron/domain/parse/date.ts'
import { describeSent, shipmentLink } from '../../../electron/domain/shipments/rules.ts'
import {
  type Condition,
  CONDITIONS,
  type Item,
  itemSchema,
  oneOf,
} from '../../../electron/domain/shipments/schemas.ts'
import { call } from '../../ui/call.ts'
import { DataTable } from '../../ui/data-table.tsx'
import { counted } from '../../ui/format.ts'
import { notifyError, notifySuccess } from '../../ui/notify.tsx'
import { Page } from '../../ui/page.tsx'
import { EmptyState, ErrorAlert, LoadingState } from '../../ui/states.tsx'
import { useAction } from '../../ui/use-call.ts'
import { type Draft, useDraft } from '../../ui/use-draft.ts'
import { optionsOf } from '../../ui/options-of.ts'
import { pickedIn, SHIPMENT_READS } from './links.ts'
import { Scrolling, TubeName } from './parts.tsx'
import { refuse, Scans, useTubeScans } from './scans.tsx'

const rowSchema = z.object({
  /** Every shipment that has a part of the tube. */
  away: z.tuple([itemSchema], itemSchema),
  /** Blank while there are several, and the person has not said which came back. */
  uuid: z.string(),
  amount: z.string(),
  condition: oneOf(CONDITIONS),
})
const draftSchema = z.array(rowSchema)

type Row = z.infer<typeof rowSchema>

function withItems(rows: Row[], items: Item[], shipment: string | null): Row[] {
  const fresh = items.filter(({ tube_id }) => !rows.some(({ away }) => away[0].tube_id === tube_id))
  const added = [...Map.groupBy(fresh, ({ tube_id }) => tube_id).values()].map((away): Row => {
    const meant = away.find((item) => away.length === 1 || item.shipment === shipment)
    return { away: away as Row['away'], uuid: meant?.uuid ?? '', amount: '', condition: 'intact' }
  })
  return [...added, ...rows]
}

function ReturnRow({ row, onChange }: { row: Row; onChange(row: Row | null): void }) {
  const [tube] = row.away
  const item = row.away.find(({ uuid }) => uuid === row.uuid)
  const nameOf = (each: Item) => [each.shipment_code, each.recipient].filter(Boolean).join(' · ')
  return (
    <Table.Tr>
      <Table.Td>
        <TubeName tube={tube} />
      </Table.Td>
      <Table.Td>
        {row.away.length === 1 ? (
          nameOf(tube)
        ) : (
          <NativeSelect
            size="xs"
            aria-label={`Remessa de ${tube.code}`}
            error={!item}
            data={[
              { value: '', label: 'Escolha a remessa' },
              ...row.away.map((each) => ({ value: each.uuid, label: nameOf(each) })),
            ]}
            value={row.uuid}
            onChange={(event) => onChange({ ...row, uuid: event.currentTarget.value })}
          />
        )}
      </Table.Td>
      <Table.Td>{item && describeSent(item)}</Table.Td>
      <Table.Td>
        <TextInput
          size="xs"
          w={120}
          aria-label={`Quantidade de ${tube.code}`}
          placeholder={row.condition === 'empty' ? 'Nada' : 'Tudo o que saiu'}
          value={row.amount}
          onChange={(event) => onChange({ ...row, amount: event.currentTarget.value })}
        />
      </Table.Td>
      <Table.Td>
        <NativeSelect
          size="xs"
          aria-label={`Condição de ${tube.code}`}
          data={optionsOf(CONDITIONS)}
          value={row.condition}
          onChange={(event) => onChange({ ...row, condition: event.currentTarget.value as Condition })}
        />
      </Table.Td>
      <Table.Td>
        <CloseButton aria-label={`Tirar ${tube.code}`} onClick={() => onChange(null)} />
      </Table.Td>
    </Table.Tr>
  )
}

function Returns({ draft: { initial, save: keep } }: { draft: Draft<Row[]> }) {
  const navigate = useNavigate()
  const location = useLocation()
  const shipment = new URLSearchParams(location.search).get('remessa')
  const ids = pickedIn(location.state)
    .map(({ id }) => id)
    .join()
  const [rows, setRows] = useState(initial ?? [])
  const [date, setDate] = useState(() => formatDate(today()))
  useEffect(() => keep(rows), [keep, rows])
  useEffect(() => {
    if (ids)
      call('shipments.away', { ids }).then(
        (items) => setRows((all) => withItems(all, items, shipment)),
        notifyError,
      )
  }, [ids, shipment])

  const scans = useTubeScans(async (tube) => {
    const items = await call('shipments.away', { ids: String(tube.id) })
    if (items.length === 0) refuse('O tubo não tem envio em aberto.')
    setRows((all) => withItems(all, items, shipment))
    return `${tube.code} lido.`
  })
  const save = useAction('shipments.takeBack', {
    invalidates: SHIPMENT_READS,
    onSuccess(items) {
      keep([])
      notifySuccess(`Devolução de ${counted(items.length, 'tubo')} registrada.`)
      const [only, another] = new Set(items.map((item) => item.shipment))
      return navigate(only && !another ? shipmentLink(only) : '/remessas', { replace: true })
    },
  })

  return (
    <Page
      title="Receber devolução"
      description="Leia os tubos que voltaram, de qualquer remessa. Um tubo inteiro volta fora de caixa: guarde-o depois."
      actions={
        <>
          <Group gap="xs" component="label" fz="sm">
            Data da devolução
            <TextInput w={115} value={date} onChange={(event) => setDate(event.currentTarget.value)} />
          </Group>
          <Button
            disabled={rows.length === 0 || scans.busy || rows.some(({ uuid }) => !uuid)}
            loading={save.isPending}
            onClick={() =>
              save.mutate({
                returned_date: date,
                items: rows.map(({ uuid, amount, condition }) => ({ uuid, amount, condition })),
              })
            }
          >
            Registrar devolução{rows.length > 0 && ` de ${counted(rows.length, 'tubo')}`}
          </Button>
        </>
      }
    >
      <ErrorAlert error={save.error} />
      {initial?.some((kept) => rows.some(({ away }) => away === kept.away)) && (
        <Alert color="yellow" p="xs">
          <Group justify="space-between" gap="xs">
            A lista inclui tubos que você leu antes, e cuja devolução não registrou.
            <Button
              size="xs"
              variant="default"
              onClick={() => setRows(rows.filter((row) => !initial.some(({ away }) => away === row.away)))}
            >
              Tirá-los da lista
            </Button>
          </Group>
        </Alert>
      )}
      <Paper withBorder p="sm">
        <Stack gap="xs">
          <Scans scans={scans} />
          {rows.length === 0 ? (
            <EmptyState icon={IconScan} title="Nenhum tubo lido" />
          ) : (
            <Scrolling label="Tubos devolvidos" reserved={270}>
              <DataTable
                stickyHeader
                verticalSpacing={3}
                head={['Tubo', 'Remessa', 'Saiu', 'Voltou', 'Condição', 'Tirar']}
              >
                {rows.map((row) => (
                  <ReturnRow
                    key={row.away[0].tube_id}
                    row={row}
                    onChange={(changed) =>
                      setRows((all) =>
                        all.flatMap((each) => (each.away === row.away ? (changed ?? []) : each)),
                      )
                    }
                  />
                ))}
              </DataTable>
            </Scrolling>
          )}
        </Stack>
      </Paper>
    </Page>
  )
}

export default function ReturnsPage() {
  const draft = useDraft('shipments.returns', draftSchema)
  return draft.ready ? <Returns draft={draft} /> : <LoadingState />
}
