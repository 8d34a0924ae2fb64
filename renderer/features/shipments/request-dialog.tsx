import {
  Button,
  Checkbox,
  Group,
  Modal,
  NativeSelect,
  Stack,
  Table,
  Text,
  Textarea,
  TextInput,
} from '@mantine/core'
import { useForm } from '@mantine/form'
import { keepPreviousData } from '@tanstack/react-query'
import { useState } from 'react'
import type { RecordFilter } from '../../../electron/domain/records/filter.ts'
import type { ListedRecord } from '../../../electron/domain/records/schemas.ts'
import { SHIPMENT_KINDS, type ShipmentKind } from '../../../electron/domain/shipments/schemas.ts'
import { useSession } from '../../ui/app-state.ts'
import { DataTable } from '../../ui/data-table.tsx'
import { fieldErrors } from '../../ui/field-errors.ts'
import { counted } from '../../ui/format.ts'
import { notifySuccess } from '../../ui/notify.tsx'
import { Pager } from '../../ui/pager.tsx'
import { ErrorAlert } from '../../ui/states.tsx'
import { useAction, useCall } from '../../ui/use-call.ts'
import { optionsOf } from '../../ui/options-of.ts'
import { withChosen } from './links.ts'
import { Scrolling } from './parts.tsx'

type Sample = Pick<ListedRecord, 'id' | 'material_sample_id' | 'scientific_name'>

interface Props {
  /** Those that the person began from. */
  samples: Sample[]
  /** The list's, from which they may take others. */
  filter?: RecordFilter
  onClose(): void
}

interface SamplesProps extends Omit<Props, 'onClose'> {
  chosen: Set<number>
  onChange(ids: Set<number>): void
}

function Samples({ samples, filter, chosen, onChange }: SamplesProps) {
  const [page, setPage] = useState(1)
  const list = useCall(
    'records.list',
    { filter, page },
    { enabled: Boolean(filter), placeholderData: keepPreviousData },
  )
  const { results = [], hasNext = false } = (filter && list.data) ?? {}
  const rows = [
    ...samples,
    ...results.filter(({ id, is_owner }) => !is_owner && !samples.some((first) => first.id === id)),
  ]
  const ids = rows.map(({ id }) => id)
  return (
    <>
      <Checkbox
        label="Todas as amostras abaixo"
        checked={ids.every((id) => chosen.has(id))}
        onChange={(event) => onChange(withChosen(chosen, ids, event.currentTarget.checked))}
      />
      <Scrolling label="Amostras de outras pessoas" reserved={330}>
        <DataTable stickyHeader verticalSpacing={4} head={['Amostra', 'Espécie']}>
          {rows.map(({ id, material_sample_id, scientific_name }) => (
            <Table.Tr key={id}>
              <Table.Td>
                <Checkbox
                  label={material_sample_id}
                  checked={chosen.has(id)}
                  onChange={(event) => onChange(withChosen(chosen, [id], event.currentTarget.checked))}
                />
              </Table.Td>
              <Table.Td fs="italic">{scientific_name}</Table.Td>
            </Table.Tr>
          ))}
        </DataTable>
      </Scrolling>
      <ErrorAlert error={list.error} />
      <Pager total={page + Number(hasNext)} page={page} onChange={setPage} />
    </>
  )
}

export default function RequestDialog({ onClose, ...list }: Props) {
  const { user } = useSession()
  const [chosen, setChosen] = useState(() => new Set(list.samples.map(({ id }) => id)))
  const form = useForm({
    initialValues: {
      kind: 'loan' as ShipmentKind,
      recipient: user?.name ?? '',
      contact: user?.email ?? '',
      address: '',
      country: '',
      amount: '',
      purpose: '',
    },
    validate: {
      purpose: (text) => (text.trim() ? null : 'Diga para que as amostras serão usadas.'),
      recipient: (text) => (text.trim() ? null : 'Informe o destinatário.'),
    },
  })
  const ask = useAction('shipments.request', {
    invalidates: ['shipments.requests'],
    onSuccess() {
      notifySuccess('Solicitação enviada. Acompanhe-a em Remessas.')
      onClose()
    },
    onError: (error) => form.setErrors(fieldErrors(error)),
  })
  return (
    <Modal opened size={1000} title="Solicitar amostras" closeOnClickOutside={false} onClose={onClose}>
      <form noValidate onSubmit={form.onSubmit((values) => ask.mutate({ ...values, records: [...chosen] }))}>
        <Group align="flex-start">
          <Stack gap="xs" flex="3 1 480px" miw={0}>
            <Samples {...list} chosen={chosen} onChange={setChosen} />
          </Stack>
          <Stack gap="xs" flex="2 1 300px">
            <Textarea
              label="Finalidade"
              withAsterisk
              data-autofocus
              rows={3}
              {...form.getInputProps('purpose')}
            />
            <Group grow align="flex-start" gap="xs">
              <NativeSelect label="Tipo" data={optionsOf(SHIPMENT_KINDS)} {...form.getInputProps('kind')} />
              <TextInput label="Quantidade de cada" placeholder="100 μL" {...form.getInputProps('amount')} />
            </Group>
            <TextInput label="Destinatário" withAsterisk {...form.getInputProps('recipient')} />
            <Textarea label="Endereço" {...form.getInputProps('address')} />
            <Group grow align="flex-start" gap="xs">
              <TextInput label="Contato" {...form.getInputProps('contact')} />
              <TextInput label="País" placeholder="Brasil" {...form.getInputProps('country')} />
            </Group>
            <Text size="xs" c="dimmed">
              Cada responsável vê o seu nome e responde pelas amostras dele. O nome dele aparece com a
              resposta.
            </Text>
          </Stack>
        </Group>
        <ErrorAlert mt="sm" error={ask.error} />
        <Group justify="flex-end" gap="xs" mt="sm">
          <Button variant="default" onClick={onClose}>
            Cancelar
          </Button>
          <Button type="submit" disabled={chosen.size === 0} loading={ask.isPending}>
            Solicitar {counted(chosen.size, 'amostra')}
          </Button>
        </Group>
      </form>
    </Modal>
  )
}
