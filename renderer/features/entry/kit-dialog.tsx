import { Button, Group, Modal, Stack, Text, TextInput } from '@mantine/core'
import { useForm } from '@mantine/form'
import { useQueryClient } from '@tanstack/react-query'
import { useState } from 'react'
import type { AppError } from '../../../electron/domain/app-error.ts'
import { ALIQUOT_FIELDS } from '../../../electron/domain/catalogue/aliquot.ts'
import { BUILT_IN_VOCABULARIES } from '../../../electron/domain/catalogue/vocabularies.ts'
import {
  type Kit,
  kitContentSchema,
  type KitSample,
  MAX_KIT_SAMPLES,
} from '../../../electron/domain/entry/kits.ts'
import { parseNumber } from '../../../electron/domain/parse/number.ts'
import { confirm } from '../../ui/confirm.tsx'
import { cellText } from '../../ui/grid/read-cells.ts'
import { ErrorAlert } from '../../ui/states.tsx'
import { useAction } from '../../ui/use-call.ts'
import { ColumnsInput } from './columns-dialog.tsx'
import { KitSampleFields, type TypedKit, type TypedSample } from './kit-sample-fields.tsx'

function typed(sample: Partial<KitSample> = {}): TypedSample {
  return {
    material_sample: sample.material_sample ?? '',
    body_part: sample.body_part ?? '',
    transport: sample.transport ?? '',
    tubes: sample.tubes ?? 1,
    sample_size_value_volume: cellText(
      ALIQUOT_FIELDS.sample_size_value_volume,
      sample.sample_size_value_volume,
      BUILT_IN_VOCABULARIES,
    ),
    sample_size_unit_volume: sample.sample_size_unit_volume ?? 'μL',
    preparations: sample.preparations ?? '',
    pathway: sample.pathway ?? 'mesma_instituicao',
    locality: sample.locality ?? '',
    storage_location: sample.storage_location ?? '',
    boxes: sample.boxes ?? [],
  }
}

function readKit({ samples, ...kit }: TypedKit) {
  const errors: Record<string, string> = {}
  const read = samples.map((sample, index) => {
    const text = Number(sample.tubes) > 0 ? sample.sample_size_value_volume.trim() : ''
    const volume = text === '' ? null : parseNumber(text)
    if (volume && !volume.ok) errors[`samples.${index}.sample_size_value_volume`] = volume.message
    return { ...sample, sample_size_value_volume: volume?.ok ? volume.value : null }
  })
  const { data, error } = kitContentSchema.safeParse({ ...kit, samples: read })
  for (const { path, message } of error?.issues ?? []) errors[path.join('.')] ??= message
  return { content: Object.keys(errors).length === 0 ? data : undefined, errors }
}

interface KitDialogProps {
  /** Without it the dialog makes a new one. */
  kit?: Kit
  columns: readonly string[]
  /** The kit to use from now on; null after a deletion. */
  onDone: (id: number | null) => void
  onClose: () => void
}

export function KitDialog({ kit: latest, columns, onDone, onClose }: KitDialogProps) {
  const client = useQueryClient()
  /** The version that was opened, so that a colleague's later change is not overwritten. */
  const [kit] = useState(latest)
  const form = useForm<TypedKit>({
    initialValues: {
      name: kit?.name ?? '',
      columns: [...columns],
      samples: kit?.samples.map(typed) ?? [typed()],
    },
  })
  async function finish(id: number | null) {
    await client.invalidateQueries({ queryKey: ['kits.list'] })
    onDone(id)
    onClose()
  }
  const saving = {
    onSuccess: ({ id }: Kit) => finish(id),
    onError({ fields = {} }: AppError) {
      form.setErrors(fields)
      void client.invalidateQueries({ queryKey: ['kits.list'] })
    },
  }
  const create = useAction('kits.create', saving)
  const update = useAction('kits.update', saving)
  const deletion = useAction('kits.delete', { onSuccess: () => finish(null) })
  const failure = create.error ?? update.error ?? deletion.error

  function save(values: TypedKit) {
    const { content, errors } = readKit(values)
    form.setErrors(errors)
    if (content && kit) update.mutate({ ...content, id: kit.id, version: kit.version })
    else if (content) create.mutate(content)
  }

  async function remove({ id, name }: Kit) {
    const message = `"${name}" deixa de existir para todo o seu grupo. O que foi salvo com ele não muda.`
    if (await confirm({ title: 'Excluir o kit', message, confirmLabel: 'Excluir', danger: true }))
      deletion.mutate({ id })
  }

  const { samples } = form.values
  const last = samples.at(-1)
  return (
    <Modal
      opened
      title={kit ? 'Editar kit' : 'Novo kit'}
      size={1100}
      closeOnClickOutside={false}
      onClose={onClose}
    >
      <form noValidate onSubmit={form.onSubmit(save)}>
        <Stack gap="xs">
          <Group align="start" wrap="nowrap">
            <TextInput
              label="Nome do kit"
              description="O seu grupo de trabalho também o usa."
              w={280}
              withAsterisk
              data-autofocus
              {...form.getInputProps('name')}
            />
            <ColumnsInput flex={1} {...form.getInputProps('columns')} />
          </Group>
          <Text size="sm" fw={600}>
            O que se coleta de cada animal
          </Text>
          {samples.map((_, index) => (
            <KitSampleFields key={index} form={form} index={index} />
          ))}
          <ErrorAlert error={failure?.fields ? null : failure} />
          <Group gap="xs">
            <Button
              variant="default"
              mr="auto"
              disabled={samples.length >= MAX_KIT_SAMPLES}
              onClick={() =>
                form.insertListItem(
                  'samples',
                  last ? { ...last, material_sample: '', body_part: '' } : typed(),
                )
              }
            >
              Adicionar amostra
            </Button>
            {kit && (
              <Button
                variant="subtle"
                color="red"
                loading={deletion.isPending}
                onClick={() => void remove(kit)}
              >
                Excluir o kit
              </Button>
            )}
            <Button variant="default" onClick={onClose}>
              Cancelar
            </Button>
            <Button type="submit" loading={create.isPending || update.isPending}>
              Salvar kit
            </Button>
          </Group>
        </Stack>
      </form>
    </Modal>
  )
}
