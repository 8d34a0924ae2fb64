import { Button, Group } from '@mantine/core'
import { useAppState } from '../../ui/app-state.ts'
import { call } from '../../ui/call.ts'
import { confirm } from '../../ui/confirm.tsx'
import { notifyError } from '../../ui/notify.tsx'

async function giveUp(): Promise<void> {
  const confirmed = await confirm({
    title: 'Desistir desta cópia de campo?',
    message:
      'O que ela ainda não enviou não chegará ao laboratório, e não há como saber quanto é. A pasta dela fica neste computador, com outro nome, e será possível fazer outra cópia.',
    confirmLabel: 'Desistir da cópia',
    danger: true,
  })
  if (confirmed) await call('field.giveUp').catch(notifyError)
}

/** For a copy that does not open. */
export default function RecoveryButtons() {
  const { failure } = useAppState().connection
  return (
    <Group gap="xs">
      <Button variant="default" onClick={() => void call('field.leave').catch(notifyError)}>
        Guardar a cópia de campo e voltar ao laboratório
      </Button>
      {failure?.code === 'DATABASE_DAMAGED' && (
        <Button variant="default" onClick={() => void giveUp()}>
          Desistir da cópia…
        </Button>
      )}
    </Group>
  )
}
