import { Group, Text, TextInput } from '@mantine/core'
import { useForm } from '@mantine/form'
import { formatDate, today } from '../../../electron/domain/parse/date.ts'
import { fieldErrors } from '../../ui/field-errors.ts'
import { FormDialog } from '../../ui/form-dialog.tsx'
import { ChosenTubes } from './chosen-tubes.tsx'
import { type TubeDialogProps, useTubeAction } from './use-tube-action.tsx'

const WORDS = {
  withdraw: {
    title: 'Registrar retirada',
    amount: 'Quantidade retirada',
    hint: 'Retirar de um tubo congelado conta um descongelamento. Escreva "tudo" para esvaziar o tubo.',
  },
  correct: {
    title: 'Corrigir quantidade',
    amount: 'Quantidade encontrada',
    hint: 'A diferença fica registrada como correção. A quantidade inicial não muda.',
  },
  thaw: {
    title: 'Registrar descongelamento',
    amount: null,
    hint: 'Para um tubo que descongelou sem que nada fosse retirado.',
  },
  'use-up': {
    title: 'Marcar como esgotado',
    amount: null,
    hint: 'O que resta é registrado como descarte, e a posição fica livre. O registro e os diagnósticos continuam.',
  },
}

/** The actions that need at most an amount, a date and a note. */
export default function AmountDialog({
  action,
  tubes,
  onClose,
}: TubeDialogProps & { action: keyof typeof WORDS }) {
  const { title, amount, hint } = WORDS[action]
  const form = useForm({ initialValues: { amount: '', event_date: formatDate(today()), notes: '' } })
  const { act, error, pending } = useTubeAction(tubes, onClose, (failure) =>
    form.setErrors(fieldErrors(failure)),
  )
  return (
    <FormDialog
      title={title}
      submitLabel={title}
      pending={pending}
      error={error?.fields ? null : error}
      onClose={onClose}
      onSubmit={() => act({ action, ...form.values })}
    >
      <ChosenTubes tubes={tubes} />
      <Group grow align="flex-start" gap="xs">
        {amount && (
          <TextInput
            label={tubes.length > 1 ? `${amount}, por tubo` : amount}
            placeholder="140 μL"
            withAsterisk
            data-autofocus
            {...form.getInputProps('amount')}
          />
        )}
        <TextInput label="Data" placeholder="dd/mm/aaaa" {...form.getInputProps('event_date')} />
      </Group>
      <TextInput
        label="Motivo ou observação"
        data-autofocus={!amount || undefined}
        {...form.getInputProps('notes')}
      />
      <Text size="xs" c="dimmed">
        {hint}
      </Text>
    </FormDialog>
  )
}
