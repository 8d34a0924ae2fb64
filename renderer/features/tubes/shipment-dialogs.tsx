import { Anchor, Checkbox, Group, Text, TextInput } from '@mantine/core'
import { useForm } from '@mantine/form'
import { type ReactNode, useState } from 'react'
import { Link } from 'react-router-dom'
import type { AppError } from '../../../electron/domain/app-error.ts'
import { ALIQUOT_FIELDS } from '../../../electron/domain/catalogue/aliquot.ts'
import { formatDate, today } from '../../../electron/domain/parse/date.ts'
import { describeShipment, isOut } from '../../../electron/domain/tubes/whereabouts.ts'
import { fieldErrors } from '../../ui/field-errors.ts'
import { FormDialog } from '../../ui/form-dialog.tsx'
import { asPicked, RETURNS } from '../shipments/links.ts'
import { ChosenTubes } from './chosen-tubes.tsx'
import { type TubeDialogProps, useTubeAction } from './use-tube-action.tsx'

interface FrameProps extends TubeDialogProps {
  title: string
  error: AppError | null
  pending: boolean
  onSubmit(): void
  children: ReactNode
}

function Frame({ tubes, error, children, ...dialog }: FrameProps) {
  return (
    <FormDialog {...dialog} submitLabel={dialog.title} error={error?.fields ? null : error}>
      <ChosenTubes tubes={tubes} />
      {tubes[0] && tubes.length === 1 && isOut(tubes[0]) && (
        <Text size="sm">{describeShipment(tubes[0])}</Text>
      )}
      {children}
    </FormDialog>
  )
}

export function SendDialog({ tubes, onClose }: TubeDialogProps) {
  const form = useForm({
    initialValues: {
      sent_to: '',
      sent_date: formatDate(today()),
      sent_amount: '',
      return_due_date: '',
    },
  })
  // An amount means a part, unless the person says otherwise.
  const [ticked, setTicked] = useState<boolean | null>(null)
  const whole = ticked ?? form.values.sent_amount.trim() === ''
  const { act, ...state } = useTubeAction(tubes, onClose, (error) => form.setErrors(fieldErrors(error)))
  const field = (name: 'sent_date' | 'sent_amount' | 'return_due_date') => ({
    label: ALIQUOT_FIELDS[name].label,
    ...form.getInputProps(name),
  })
  return (
    <Frame
      tubes={tubes}
      title="Registrar envio"
      {...state}
      onClose={onClose}
      onSubmit={() => act({ action: 'send', ...form.values, whole })}
    >
      <TextInput label="Destinatário" withAsterisk data-autofocus {...form.getInputProps('sent_to')} />
      <Group grow align="flex-start" gap="xs">
        <TextInput withAsterisk placeholder="dd/mm/aaaa" {...field('sent_date')} />
        <TextInput placeholder={whole ? 'Tudo' : '200 μL'} {...field('sent_amount')} />
        <TextInput placeholder="dd/mm/aaaa" {...field('return_due_date')} />
      </Group>
      <Checkbox
        label="O tubo inteiro sai, e a posição fica livre"
        description="Para enviar só uma parte, escreva a quantidade."
        checked={whole}
        onChange={(event) => setTicked(event.currentTarget.checked)}
      />
    </Frame>
  )
}

export function ReturnDialog({ tubes, onClose }: TubeDialogProps) {
  const form = useForm({ initialValues: { returned_date: formatDate(today()) } })
  const { act, ...state } = useTubeAction(tubes, onClose, (error) => form.setErrors(fieldErrors(error)))
  return (
    <Frame
      tubes={tubes}
      title="Registrar devolução"
      {...state}
      onClose={onClose}
      onSubmit={() => act({ action: 'return', ...form.values })}
    >
      <TextInput
        label={ALIQUOT_FIELDS.returned_date.label}
        withAsterisk
        placeholder="dd/mm/aaaa"
        data-autofocus
        {...form.getInputProps('returned_date')}
      />
      <Text size="sm">
        Volta tudo o que saiu, íntegro.{' '}
        <Anchor component={Link} inherit to={RETURNS} state={{ tubes: tubes.map(asPicked) }}>
          Informar quantidade e condição
        </Anchor>
      </Text>
    </Frame>
  )
}
