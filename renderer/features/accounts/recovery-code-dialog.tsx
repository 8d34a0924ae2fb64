import { PasswordInput, Text } from '@mantine/core'
import { useForm } from '@mantine/form'
import { RECOVERY_CODE_USE } from '../../../electron/domain/accounts/recovery-code.ts'
import { fieldErrors } from '../../ui/field-errors.ts'
import { FormDialog } from '../../ui/form-dialog.tsx'
import { showRecoveryCode } from '../../ui/recovery-code.tsx'
import { useAction } from '../../ui/use-call.ts'

export default function RecoveryCodeDialog({ onClose }: { onClose: () => void }) {
  const form = useForm({ initialValues: { password: '' } })
  const create = useAction('recoveryCode.create', {
    onSuccess({ code }) {
      onClose()
      showRecoveryCode(code)
    },
    onError: (error) => form.setErrors(fieldErrors(error)),
  })
  return (
    <FormDialog
      title="Novo código de recuperação"
      submitLabel="Gerar código"
      pending={create.isPending}
      error={create.error?.fields ? null : create.error}
      onSubmit={form.onSubmit((values) => create.mutate(values))}
      onClose={onClose}
    >
      <Text size="sm">{RECOVERY_CODE_USE} Um código que você já tenha deixa de valer.</Text>
      <PasswordInput label="Senha atual" data-autofocus {...form.getInputProps('password')} />
    </FormDialog>
  )
}
