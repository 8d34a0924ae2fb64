import { Group, Text, Textarea, TextInput } from '@mantine/core'
import { useForm } from '@mantine/form'
import { FINDING_ACTIONS, type FindingAction } from '../../../electron/domain/duties/findings.ts'
import { formatDate, today } from '../../../electron/domain/parse/date.ts'
import { fieldErrors } from '../../ui/field-errors.ts'
import { FormDialog } from '../../ui/form-dialog.tsx'
import { useAction } from '../../ui/use-call.ts'

export interface Settling {
  action: FindingAction
  of: { uuids: string[] } | { notice: string }
  /** What they are, in words. */
  about: string
}

const EXPLANATIONS: Record<FindingAction, string> = {
  notify: 'O BIONABIO não envia nada: aqui você só registra a notificação que já fez.',
  rectify: 'Registre que a autoridade foi avisada de que o resultado mudou.',
  dismiss: 'O achado sai das pendências, com o seu nome e o motivo.',
  reopen: 'O achado volta às pendências.',
}

export function SettleDialog({ action, of, about, onClose }: Settling & { onClose(): void }) {
  const form = useForm({
    initialValues: { notified_date: formatDate(today()), authority: '', protocol: '', remark: '' },
  })
  const settle = useAction('findings.settle', {
    invalidates: ['findings.', 'inbox.'],
    onSuccess: onClose,
    onError: (error) => form.setErrors(fieldErrors(error)),
  })
  return (
    <FormDialog
      title={FINDING_ACTIONS[action]}
      submitLabel="Confirmar"
      pending={settle.isPending}
      error={settle.error?.fields ? null : settle.error}
      onSubmit={form.onSubmit((values) => settle.mutate({ ...values, ...of, action }))}
      onClose={onClose}
    >
      <Text size="sm">
        <b>{about}.</b> {EXPLANATIONS[action]}
      </Text>
      {action === 'notify' && (
        <>
          <TextInput
            label="Quem foi notificado"
            placeholder="Órgão e município"
            withAsterisk
            data-autofocus
            {...form.getInputProps('authority')}
          />
          <Group grow align="flex-start" gap="xs">
            <TextInput label="Data da notificação" {...form.getInputProps('notified_date')} />
            <TextInput label="Número ou protocolo" {...form.getInputProps('protocol')} />
          </Group>
        </>
      )}
      {action !== 'reopen' && (
        <Textarea
          label={action === 'dismiss' ? 'Motivo' : 'Observações'}
          withAsterisk={action === 'dismiss'}
          data-autofocus={action !== 'notify' || undefined}
          {...form.getInputProps('remark')}
        />
      )}
    </FormDialog>
  )
}
