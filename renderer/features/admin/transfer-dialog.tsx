import { Select, Text } from '@mantine/core'
import { isNotEmpty, useForm } from '@mantine/form'
import type { Account } from '../../../electron/domain/admin/schemas.ts'
import { fieldErrors } from '../../ui/field-errors.ts'
import { counted } from '../../ui/format.ts'
import { notifySuccess } from '../../ui/notify.tsx'
import { useAction } from '../../ui/use-call.ts'
import { accountOptions } from './account-options.ts'
import { FormDialog } from '../../ui/form-dialog.tsx'

interface TransferDialogProps {
  from: Account
  accounts: Account[]
  onClose: () => void
}

export function TransferDialog({ from, accounts, onClose }: TransferDialogProps) {
  const form = useForm<{ to: string | null }>({
    initialValues: { to: null },
    validate: { to: isNotEmpty('Escolha quem recebe os registros.') },
  })
  const transfer = useAction('users.transferRecords', {
    // Ownership shows in nearly every read.
    invalidates: [''],
    onSuccess({ hosts }) {
      notifySuccess(`Transferência concluída: ${counted(hosts, 'hospedeiro')}.`)
      onClose()
    },
    onError: (error) => form.setErrors(fieldErrors(error)),
  })

  return (
    <FormDialog
      title="Transferir registros"
      submitLabel="Transferir"
      pending={transfer.isPending}
      error={transfer.error?.fields ? null : transfer.error}
      onSubmit={form.onSubmit(({ to }) => transfer.mutate({ id: from.id, to: Number(to) }))}
      onClose={onClose}
    >
      <Text size="sm">
        <b>{from.name}</b> responde por {counted(from.hosts, 'hospedeiro')}. Tudo passa para a pessoa
        escolhida: amostras, alíquotas, diagnósticos, rascunhos, lixeira, ensaios, corridas, licenças, achados
        notificáveis e solicitações sem resposta. O histórico continua mostrando quem fez cada alteração.
      </Text>
      <Select
        label="Novo responsável"
        searchable
        nothingFoundMessage="Nenhuma conta ativa encontrada"
        data={accountOptions(accounts.filter(({ id, is_active }) => is_active && id !== from.id))}
        {...form.getInputProps('to')}
      />
    </FormDialog>
  )
}
