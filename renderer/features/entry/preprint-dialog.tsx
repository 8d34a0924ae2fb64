import { Button, Group, Modal, NumberInput, Stack, Table, Text } from '@mantine/core'
import { Suspense, useState } from 'react'
import { catalogNumber } from '../../../electron/domain/catalogue/codes.ts'
import type { Kit } from '../../../electron/domain/entry/kits.ts'
import { type Batch, freeSerials, labelsPerAnimal } from '../../../electron/domain/preprinted/batch.ts'
import type { BatchLabels } from '../../../preload/channels/labels.ts'
import { DataTable } from '../../ui/data-table.tsx'
import { counted, formatInstant } from '../../ui/format.ts'
import { ErrorAlert } from '../../ui/states.tsx'
import { useAction } from '../../ui/use-call.ts'
import { LabelDialog } from '../labels/labels-button.tsx'

const WHOLE = { allowDecimal: false, allowNegative: false, hideControls: true }

function wholeBatch({ uuid, first_serial, animals }: Batch): BatchLabels {
  return { batch: uuid, from: first_serial, to: first_serial + animals - 1 }
}

function BatchRow({ batch, onPrint }: { batch: Batch; onPrint(labels: BatchLabels): void }) {
  const [range, setRange] = useState(wholeBatch(batch))
  const free = freeSerials(batch)
  const bound = (name: 'from' | 'to', label: string) => (
    <NumberInput
      aria-label={label}
      size="xs"
      w={68}
      {...WHOLE}
      value={range[name] || ''}
      onChange={(value) => setRange({ ...range, [name]: Number(value) })}
    />
  )
  return (
    <Table.Tr>
      <Table.Td>
        {batch.kit_name}
        <Text size="xs" c="dimmed">
          {formatInstant(batch.created_at)} · desde {catalogNumber(batch.site, batch.first_serial)}
        </Text>
      </Table.Td>
      <Table.Td>
        {free.length} de {batch.animals}
      </Table.Td>
      <Table.Td>
        <Group gap={6} wrap="nowrap">
          {bound('from', 'Do número')}a{bound('to', 'Até o número')}
          <Button
            size="xs"
            variant="default"
            disabled={!free.some((serial) => serial >= range.from && serial <= range.to)}
            onClick={() => onPrint(range)}
          >
            Reimprimir
          </Button>
        </Group>
      </Table.Td>
    </Table.Tr>
  )
}

interface Props {
  kit?: Kit
  batches: readonly Batch[]
  onClose(): void
}

export function PreprintDialog({ kit, batches, onClose }: Props) {
  const [animals, setAnimals] = useState<number | string>('')
  const [printing, setPrinting] = useState<BatchLabels | null>(null)
  const reserve = useAction('preprinted.reserve', {
    invalidates: ['preprinted.'],
    onSuccess(batch) {
      setAnimals('')
      setPrinting(wholeBatch(batch))
    },
  })
  const open = batches.filter((batch) => batch.used.length < batch.animals)
  if (printing)
    return (
      <Suspense>
        <LabelDialog source={printing} onClose={() => setPrinting(null)} />
      </Suspense>
    )
  return (
    <Modal opened size={820} title="Etiquetas de campo" onClose={onClose}>
      <Stack gap="sm">
        <Text size="sm">
          Imprima antes da viagem. No campo, leia qualquer etiqueta de um animal na linha dele, e ele recebe
          todas. As que sobrarem não contam como registros, e servem para a próxima viagem.
        </Text>
        {kit ? (
          <form
            onSubmit={(event) => {
              event.preventDefault()
              reserve.mutate({ kit: kit.id, animals: Number(animals) })
            }}
          >
            <Group align="flex-end" gap="xs">
              <NumberInput
                label="Número de animais"
                description={`Kit ${kit.name}: ${counted(labelsPerAnimal(kit.samples), 'etiqueta')} por animal.`}
                flex={1}
                data-autofocus
                {...WHOLE}
                value={animals}
                onChange={setAnimals}
              />
              <Button type="submit" loading={reserve.isPending}>
                Reservar e imprimir
              </Button>
            </Group>
          </form>
        ) : (
          <Text size="sm" fw={600}>
            Para imprimir um lote novo, feche esta janela e escolha um kit.
          </Text>
        )}
        <ErrorAlert error={reserve.error} />
        {open.length > 0 && (
          <>
            <DataTable aria-label="Lotes com etiquetas livres" head={['Lote', 'Animais livres', 'Números']}>
              {open.map((batch) => (
                <BatchRow key={batch.uuid} batch={batch} onPrint={setPrinting} />
              ))}
            </DataTable>
            <Text size="xs" c="dimmed">
              A reimpressão repete os mesmos códigos, e pula os animais já salvos. Descarte as etiquetas que
              ela substitui.
            </Text>
          </>
        )}
      </Stack>
    </Modal>
  )
}
