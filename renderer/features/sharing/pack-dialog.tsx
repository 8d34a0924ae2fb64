import { Alert, PasswordInput, Text } from '@mantine/core'
import { useForm } from '@mantine/form'
import { passphraseSchema, SHORTEST_PASSPHRASE } from '../../../electron/domain/backups/move.ts'
import { describeConnected } from '../../../electron/domain/sharing/status.ts'
import type { ValueOf } from '../../../preload/contract.ts'
import { useAppState } from '../../ui/app-state.ts'
import { FormDialog } from '../../ui/form-dialog.tsx'
import { useAction } from '../../ui/use-call.ts'

interface Props {
  onPacked: (packed: ValueOf<'sharing.pack'>) => void
  onClose: () => void
}

export function PackDialog({ onPacked, onClose }: Props) {
  const { shared } = useAppState().sharing
  const form = useForm({
    initialValues: { passphrase: '', confirmation: '' },
    validate: {
      passphrase: (passphrase) => passphraseSchema.safeParse(passphrase).error?.issues[0]?.message,
      confirmation: (confirmation, { passphrase }) =>
        confirmation === passphrase ? null : 'As frases não coincidem',
    },
  })
  const pack = useAction('sharing.pack', {
    onSuccess(packed) {
      onPacked(packed)
      if (packed) onClose()
    },
  })
  return (
    <FormDialog
      title="Preparar a mudança"
      submitLabel="Escolher a pasta e copiar"
      pending={pack.isPending}
      error={pack.error}
      onSubmit={form.onSubmit(({ passphrase }) => pack.mutate({ passphrase }))}
      onClose={onClose}
    >
      <Text size="sm">
        A cópia vai para um pen drive ou uma pasta da rede. A frase secreta protege as chaves do
        compartilhamento e da senha do e-mail, e será pedida no novo computador. Ela não protege os registros:
        guarde bem a cópia.
      </Text>
      {shared && (
        <Alert role="status" color="yellow">
          {describeConnected(shared.connected)} O compartilhamento é interrompido antes da cópia, e só volta
          no novo computador.
        </Alert>
      )}
      <PasswordInput
        label="Frase secreta"
        description={`Pelo menos ${SHORTEST_PASSPHRASE} caracteres. Anote-a.`}
        required
        data-autofocus
        {...form.getInputProps('passphrase')}
      />
      <PasswordInput label="Repita a frase" required {...form.getInputProps('confirmation')} />
    </FormDialog>
  )
}
