import { Button, Checkbox, Group, PasswordInput, Stack, Text } from '@mantine/core'
import { modals } from '@mantine/modals'
import { useState } from 'react'
import { ErrorAlert } from '../../ui/states.tsx'
import { useAction } from '../../ui/use-call.ts'

interface Props {
  fileId: string
  onDone: (answer: { passphrase?: string } | null) => void
}

function PassphraseForm({ fileId, onDone }: Props) {
  const [passphrase, setPassphrase] = useState('')
  const [without, setWithout] = useState(false)
  const check = useAction('backups.checkPassphrase', {
    onSuccess: (_value, checked) => onDone({ passphrase: checked.passphrase }),
  })
  return (
    <form
      noValidate
      onSubmit={(event) => {
        event.preventDefault()
        if (without) onDone({})
        else check.mutate({ fileId, passphrase })
      }}
    >
      <Stack gap="sm">
        <Text size="sm">
          Esta cópia foi preparada para uma mudança. Com a frase secreta, este computador fica no lugar do
          antigo, e os outros o encontram sozinhos.
        </Text>
        <PasswordInput
          label="Frase secreta"
          data-autofocus
          disabled={without}
          value={passphrase}
          onChange={({ currentTarget }) => setPassphrase(currentTarget.value)}
        />
        <Checkbox
          label="Continuar sem a frase"
          description="Os registros vêm do mesmo jeito. Os outros computadores pedirão um novo código de pareamento, sem perder os rascunhos, e a senha do e-mail terá de ser digitada de novo."
          checked={without}
          onChange={({ currentTarget }) => setWithout(currentTarget.checked)}
        />
        {!without && <ErrorAlert error={check.error} />}
        <Group justify="flex-end" gap="xs">
          <Button variant="default" onClick={() => onDone(null)}>
            Cancelar
          </Button>
          <Button type="submit" loading={check.isPending}>
            Continuar
          </Button>
        </Group>
      </Stack>
    </form>
  )
}

/** Resolves to a passphrase that opens the keys, to none when the person goes on without them, or to null. */
export function askPassphrase(fileId: string): Promise<{ passphrase?: string } | null> {
  return new Promise((resolve) => {
    const id = modals.open({
      title: 'Chaves do laboratório',
      size: 500,
      closeOnClickOutside: false,
      onClose: () => resolve(null),
      children: (
        <PassphraseForm
          fileId={fileId}
          onDone={(answer) => {
            resolve(answer)
            modals.close(id)
          }}
        />
      ),
    })
  })
}
