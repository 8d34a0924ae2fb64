import { Button, Checkbox, CloseButton, Group, Paper, Stack, Table, Text, TextInput } from '@mantine/core'
import { IconScan } from '@tabler/icons-react'
import { useEffect, useState } from 'react'
import { useLocation, useNavigate } from 'react-router-dom'
import { z } from 'zod'
import { shipmentLink } from '../../../electron/domain/shipments/rules.ts'
import { describeRemaining } from '../../../electron/domain/tubes/amounts.ts'
import { DataTable } from '../../ui/data-table.tsx'
import { fieldErrors } from '../../ui/field-errors.ts'
import { counted } from '../../ui/format.ts'
import { Page } from '../../ui/page.tsx'
import { EmptyState, ErrorAlert, LoadingState } from '../../ui/states.tsx'
import { useAction } from '../../ui/use-call.ts'
import { type Draft, useDraft } from '../../ui/use-draft.ts'
import { DetailsFields, detailsOf, useDetailsForm } from './details-fields.tsx'
import { detailsIn, pickedIn, pickedSchema, SHIPMENT_READS } from './links.ts'
import { Scrolling, TubeName } from './parts.tsx'
import { refuse, Scans, useTubeScans } from './scans.tsx'

const draftSchema = z.object({
  rows: z.array(pickedSchema.extend({ amount: z.string(), checked: z.boolean() })),
  ofEach: z.string(),
  details: z.record(z.string(), z.union([z.string(), z.boolean()])),
})

type Row = z.infer<typeof draftSchema>['rows'][number]

function NewShipment({
  draft,
  scanned,
  onDiscard,
}: {
  draft: Draft<z.infer<typeof draftSchema> | null>
  /** The rows that were added before the earlier shipment was discarded. */
  scanned: Row[]
  onDiscard(scanned: Row[]): void
}) {
  const navigate = useNavigate()
  const state: unknown = useLocation().state
  const picked = pickedIn(state)
  const { initial, save: keep } = draft
  const [rows, setRows] = useState(() => {
    const kept = initial?.rows ?? scanned
    const added = picked.filter((tube) => !kept.some(({ id }) => id === tube.id))
    return [...kept, ...added.map((tube) => ({ ...tube, amount: '', checked: false }))]
  })
  const [ofEach, setOfEach] = useState(initial?.ofEach ?? '')
  const [remember, setRemember] = useState(true)
  const form = useDetailsForm(undefined, initial?.details ?? detailsIn(state))
  const create = useAction('shipments.create', {
    invalidates: SHIPMENT_READS,
    onSuccess({ uuid }) {
      draft.discard()
      return navigate(shipmentLink(uuid), { replace: true })
    },
    onError: (error) => form.setErrors(fieldErrors(error)),
  })
  useEffect(
    () => keep(rows.length > 0 ? { rows, ofEach, details: form.values } : null),
    [keep, rows, ofEach, form.values],
  )

  const scans = useTubeScans((tube) => {
    if (tube.tube_status === 'esgotado') refuse('O tubo está esgotado.')
    if (tube.tube_status === 'enviado') refuse('O tubo consta como enviado. Registre a devolução antes.')
    setRows((all) => {
      const amount = all.find(({ id }) => id === tube.id)?.amount ?? ''
      return all.some(({ id }) => id === tube.id)
        ? all.map((row) => (row.id === tube.id ? { ...tube, amount, checked: true } : row))
        : [...all, { ...tube, amount, checked: true }]
    })
    return `${tube.code} lido.`
  })

  function save(send: boolean): void {
    if (form.validate().hasErrors) return
    const tubes = rows.map(({ id, amount, checked }) => ({ id, checked, amount: amount.trim() || ofEach }))
    create.mutate({ ...detailsOf(form), tubes, remember, send })
  }

  const unchecked = rows.filter(({ checked }) => !checked).length
  const button = (send: boolean) => ({
    disabled: rows.length === 0 || scans.busy || create.isPending || (send && unchecked > 0),
    loading: create.isPending && create.variables.send === send,
    onClick: () => save(send),
  })
  const named = Object.keys(create.error?.fields ?? {}).some((name) => name in form.values)
  return (
    <Page
      title="Nova remessa"
      description={
        initial &&
        `Inclui ${counted(initial.rows.length, 'tubo')} de uma remessa que você começou e não salvou.`
      }
      actions={
        <>
          {initial && (
            <Button
              variant="subtle"
              onClick={() => onDiscard(rows.filter((row) => !initial.rows.includes(row)))}
            >
              Descartar a anterior
            </Button>
          )}
          <Button variant="default" {...button(false)}>
            Salvar sem enviar
          </Button>
          <Button {...button(true)}>Enviar agora</Button>
        </>
      }
    >
      <ErrorAlert error={named ? null : create.error} />
      <Group align="flex-start" gap="sm">
        <Paper withBorder p="sm" flex="3 1 560px" miw={0}>
          <Stack gap="xs">
            <Scans scans={scans} />
            <Group justify="space-between">
              <Text size="sm" fw={600}>
                {counted(rows.length, 'tubo')}
                {unchecked > 0 && `; leia ${unchecked} para conferir, ou salve sem enviar`}
              </Text>
              <Group gap="xs" component="label" fz="sm">
                De cada tubo
                <TextInput
                  size="xs"
                  w={170}
                  placeholder="Tubo inteiro, ou 200 μL"
                  value={ofEach}
                  onChange={(event) => setOfEach(event.currentTarget.value)}
                />
              </Group>
            </Group>
            {rows.length === 0 ? (
              <EmptyState
                icon={IconScan}
                title="Leia os tubos da remessa"
                description="Cada tubo lido já entra conferido."
              />
            ) : (
              <Scrolling label="Tubos da remessa" reserved={290}>
                <DataTable
                  stickyHeader
                  verticalSpacing={3}
                  head={['Tubo', 'Resta', 'Vai', 'Conferido', 'Tirar']}
                >
                  {rows.toReversed().map(({ remaining_ul = null, remaining_mg = null, ...row }) => (
                    <Table.Tr key={row.id}>
                      <Table.Td>
                        <TubeName tube={row} />
                      </Table.Td>
                      <Table.Td>{describeRemaining({ remaining_ul, remaining_mg }) || '—'}</Table.Td>
                      <Table.Td>
                        <TextInput
                          size="xs"
                          w={110}
                          aria-label={`Quantidade de ${row.code}`}
                          placeholder={ofEach.trim() || 'Tubo inteiro'}
                          value={row.amount}
                          onChange={({ currentTarget: { value } }) =>
                            setRows((all) =>
                              all.map((each) => (each.id === row.id ? { ...each, amount: value } : each)),
                            )
                          }
                        />
                      </Table.Td>
                      <Table.Td>{row.checked ? 'Sim' : 'Não'}</Table.Td>
                      <Table.Td>
                        <CloseButton
                          aria-label={`Tirar ${row.code}`}
                          onClick={() => setRows((all) => all.filter(({ id }) => id !== row.id))}
                        />
                      </Table.Td>
                    </Table.Tr>
                  ))}
                </DataTable>
              </Scrolling>
            )}
          </Stack>
        </Paper>
        <Paper withBorder p="sm" flex="2 1 440px" miw={0}>
          <DetailsFields form={form} />
          <Checkbox
            mt="xs"
            label="Guardar o destinatário na agenda"
            checked={remember}
            onChange={(event) => setRemember(event.currentTarget.checked)}
          />
        </Paper>
      </Group>
    </Page>
  )
}

export default function NewShipmentPage() {
  const draft = useDraft('shipments.new', draftSchema.nullable())
  const [scanned, setScanned] = useState<Row[] | null>(null)
  if (!draft.ready) return <LoadingState />
  return (
    <NewShipment
      key={String(scanned === null)}
      draft={scanned ? { ...draft, initial: null } : draft}
      scanned={scanned ?? []}
      onDiscard={setScanned}
    />
  )
}
