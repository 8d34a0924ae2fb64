import { Text, Textarea, TextInput } from '@mantine/core'
import { schemaResolver, useForm } from '@mantine/form'
import {
  approvalSchema,
  type Credentials,
  refusalSchema,
  type SignUp,
} from '../../../electron/domain/admin/schemas.ts'
import { notifySuccess, notifyWarning } from '../../ui/notify.tsx'
import { useAction } from '../../ui/use-call.ts'
import { FormDialog } from '../../ui/form-dialog.tsx'
import { RoleFields } from './role-fields.tsx'

interface DecisionProps {
  signUp: SignUp
  onClose: () => void
}

export function ApproveDialog({
  signUp,
  onApproved,
  onClose,
}: DecisionProps & { onApproved: (credentials: Credentials) => void }) {
  const approve = useAction('signUps.approve', { invalidates: ['signUps.', 'users.'], onSuccess: onApproved })
  const form = useForm({
    initialValues: { institution: signUp.institution ?? '', is_researcher: false, is_staff: false },
    validate: schemaResolver(approvalSchema, { sync: true }),
  })
  return (
    <FormDialog
      title="Aprovar cadastro"
      submitLabel="Aprovar"
      pending={approve.isPending}
      error={approve.error?.fields?.email?.[0] ?? approve.error}
      onSubmit={form.onSubmit((values) => approve.mutate({ id: signUp.id, ...values }))}
      onClose={onClose}
    >
      <Text size="sm">
        Será criada a conta de <b>{signUp.name}</b> ({signUp.email}), com uma senha temporária.
      </Text>
      <TextInput label="Instituição" data-autofocus {...form.getInputProps('institution')} />
      <RoleFields inputProps={form.getInputProps} />
    </FormDialog>
  )
}

export function RefuseDialog({ signUp, onClose }: DecisionProps) {
  const refuse = useAction('signUps.refuse', {
    invalidates: ['signUps.'],
    onSuccess({ mailed, mail_error }) {
      if (mailed) notifySuccess('Solicitação recusada. O motivo foi enviado por e-mail.')
      else
        notifyWarning(
          `Solicitação recusada. Nenhum e-mail foi enviado: avise ${signUp.name}. ${mail_error ?? ''}`,
        )
      onClose()
    },
  })
  const form = useForm({
    initialValues: { reason: '' },
    validate: schemaResolver(refusalSchema, { sync: true }),
  })
  return (
    <FormDialog
      title="Recusar cadastro"
      submitLabel="Recusar"
      danger
      pending={refuse.isPending}
      error={refuse.error}
      onSubmit={form.onSubmit((values) => refuse.mutate({ id: signUp.id, ...values }))}
      onClose={onClose}
    >
      <Textarea
        label="Motivo"
        description={`Escreva para ${signUp.name}, que poderá enviar outra solicitação.`}
        required
        rows={4}
        data-autofocus
        {...form.getInputProps('reason')}
      />
    </FormDialog>
  )
}
