import { Box, Button, Group, Modal, NativeSelect, Stack, Table, TextInput } from '@mantine/core'
import { useForm } from '@mantine/form'
import { Suspense, useState } from 'react'
import { counted } from '../../../electron/domain/counts.ts'
import { formatDate, today } from '../../../electron/domain/parse/date.ts'
import { describeRemaining } from '../../../electron/domain/tubes/amounts.ts'
import type { Tube } from '../../../electron/domain/tubes/schemas.ts'
import { fieldErrors } from '../../ui/field-errors.ts'
import { ErrorAlert } from '../../ui/states.tsx'
import { useVocabularies } from '../../ui/use-vocabularies.ts'
import { PlacePicker, usePlace } from './place-picker.tsx'
import { TubeLabels } from './tube-labels.tsx'
import { type TubeDialogProps, useTubeAction } from './use-tube-action.tsx'

function DeriveForm({ tubes, onClose, onMade }: TubeDialogProps & { onMade(derived: Tube[]): void }) {
  const { derivative } = useVocabularies()
  const form = useForm({
    initialValues: {
      amount: '',
      derivative: 'rna',
      derived_amount: '',
      extraction_kit: '',
      event_date: formatDate(today()),
    },
  })
  const [concentrations, setConcentrations] = useState<Record<number, string>>({})
  const picker = usePlace(tubes.length)
  const { act, error, pending } = useTubeAction(
    tubes,
    ({ derived }) => onMade(derived),
    (failure) => form.setErrors(fieldErrors(failure)),
  )
  const ready = !picker.address || picker.place !== null
  const shownAtField = Object.keys(error?.fields ?? {}).some((name) => name in form.values)
  const derive = () =>
    act({
      action: 'derive',
      ...form.values,
      place: picker.place,
      concentrations: tubes.map(({ id }) => concentrations[id] ?? null),
    })

  return (
    <Modal
      opened
      size={1200}
      closeOnEscape={!picker.creating && !Object.values(concentrations).some(Boolean)}
      title="Derivar tubos"
      closeOnClickOutside={false}
      onClose={() => pending || onClose()}
    >
      <Stack gap="sm">
        <Group grow align="flex-start" gap="xs">
          <TextInput
            label="Retirar de cada tubo"
            placeholder="140 μL"
            withAsterisk
            data-autofocus
            {...form.getInputProps('amount')}
          />
          <NativeSelect
            label="Tipo de derivado"
            data={derivative.map(({ code, label }) => ({ value: code, label }))}
            {...form.getInputProps('derivative')}
          />
          <TextInput
            label="Quantidade de cada derivado"
            placeholder="60 μL"
            {...form.getInputProps('derived_amount')}
          />
          <TextInput label="Kit de extração" {...form.getInputProps('extraction_kit')} />
          <TextInput label="Data" placeholder="dd/mm/aaaa" {...form.getInputProps('event_date')} />
        </Group>
        <Group align="flex-start" wrap="nowrap">
          <Stack gap="xs" flex={1} miw={0}>
            <PlacePicker picker={picker} optional cellHeight={32} />
          </Stack>
          <Box w={630} mah={400} style={{ overflowY: 'auto' }}>
            <Table
              stickyHeader
              fz="xs"
              verticalSpacing={2}
              aria-label="Tubos de origem"
              data={{
                head: ['Tubo de origem', 'Restam', 'Derivado em', 'ng/μL (opcional)'],
                body: tubes.map((tube, index) => [
                  tube.code,
                  describeRemaining(tube) || '?',
                  picker.positions[index] ?? '—',
                  <TextInput
                    key="concentration"
                    size="xs"
                    w={80}
                    inputMode="decimal"
                    aria-label={`Concentração do derivado de ${tube.code}`}
                    value={concentrations[tube.id] ?? ''}
                    onChange={({ currentTarget: { value } }) =>
                      setConcentrations((all) => ({ ...all, [tube.id]: value }))
                    }
                  />,
                ]),
              }}
            />
          </Box>
        </Group>
        <ErrorAlert error={shownAtField ? null : error} />
        <Group justify="flex-end" gap="xs">
          <Button variant="default" disabled={pending} onClick={onClose}>
            Cancelar
          </Button>
          <Button disabled={!ready} loading={pending} onClick={derive}>
            {ready ? `Criar ${counted(tubes.length, 'tubo')} e etiquetar` : picker.problem}
          </Button>
        </Group>
      </Stack>
    </Modal>
  )
}

/** Takes from each tube, makes and places its derivative, and goes straight on to the new labels. */
export default function DeriveDialog(props: TubeDialogProps) {
  const [made, setMade] = useState<Tube[] | null>(null)
  if (!made) return <DeriveForm {...props} onMade={setMade} />
  return (
    <Suspense>
      <TubeLabels tubes={made} onClose={props.onClose} />
    </Suspense>
  )
}
