import { Autocomplete, Group, NumberInput, SegmentedControl, TextInput } from '@mantine/core'
import { useForm } from '@mantine/form'
import { useState } from 'react'
import type { Box, BoxAddress } from '../../../electron/domain/tubes/schemas.ts'
import { fieldErrors } from '../../ui/field-errors.ts'
import { FormDialog } from '../../ui/form-dialog.tsx'
import { useAction, useCall } from '../../ui/use-call.ts'
import { TUBE_READS } from './links.ts'

const CUSTOM = 'outra'
const GRIDS = [
  { value: '9', label: '9 × 9' },
  { value: '10', label: '10 × 10' },
  { value: CUSTOM, label: 'Outra' },
]

interface Props {
  /** The box to change; without it the dialog makes a new one, beside `near`. */
  box?: Box
  near?: BoxAddress
  onSaved(address: BoxAddress): void
  onClose(): void
}

export function BoxDialog({ box, near = box, onSaved, onClose }: Props) {
  const boxes = useCall('tubes.boxes', undefined).data ?? []
  const { rows = 9, columns = 9 } = box ?? {}
  const form = useForm({
    initialValues: {
      freezer: near?.freezer ?? '',
      rack: near?.rack ?? '',
      box: box?.box ?? '',
      rows,
      columns,
    },
  })
  const [grid, setGrid] = useState(rows === columns && (rows === 9 || rows === 10) ? String(rows) : CUSTOM)
  const save = useAction('tubes.saveBox', {
    invalidates: TUBE_READS,
    onSuccess: (_none, saved) =>
      onSaved({ freezer: saved.freezer.trim(), rack: saved.rack?.trim() || null, box: saved.box.trim() }),
    onError(error) {
      form.setErrors(fieldErrors(error))
      if (error.fields?.rows) setGrid(CUSTOM)
    },
  })
  const known = (part: 'freezer' | 'rack'): string[] => [
    ...new Set(boxes.flatMap((other) => other[part] ?? [])),
  ]

  return (
    <FormDialog
      title={box ? 'Editar ou mover a caixa' : 'Nova caixa'}
      submitLabel="Salvar caixa"
      pending={save.isPending}
      error={save.error?.fields ? null : save.error}
      onSubmit={form.onSubmit((values) => save.mutate({ ...values, from: box }))}
      onClose={onClose}
    >
      <Group grow align="flex-start" gap="xs">
        <Autocomplete
          label="Freezer"
          withAsterisk
          data={known('freezer')}
          openOnFocus={false}
          data-autofocus
          {...form.getInputProps('freezer')}
        />
        <Autocomplete label="Rack" data={known('rack')} openOnFocus={false} {...form.getInputProps('rack')} />
      </Group>
      <TextInput label="Nome da caixa" withAsterisk {...form.getInputProps('box')} />
      <SegmentedControl
        aria-label="Grade"
        data={GRIDS}
        value={grid}
        onChange={(chosen) => {
          setGrid(chosen)
          if (chosen !== CUSTOM) form.setValues({ rows: Number(chosen), columns: Number(chosen) })
        }}
      />
      {grid === CUSTOM && (
        <Group grow align="flex-start" gap="xs">
          <NumberInput
            label="Linhas (A, B, C…)"
            allowDecimal={false}
            hideControls
            {...form.getInputProps('rows')}
          />
          <NumberInput
            label="Colunas (1, 2, 3…)"
            allowDecimal={false}
            hideControls
            {...form.getInputProps('columns')}
          />
        </Group>
      )}
    </FormDialog>
  )
}
