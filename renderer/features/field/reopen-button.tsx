import { Button, type ButtonProps } from '@mantine/core'
import { useNavigate } from 'react-router-dom'
import { appState } from '../../ui/app-state.ts'
import { call } from '../../ui/call.ts'
import { confirm } from '../../ui/confirm.tsx'
import { notifyError } from '../../ui/notify.tsx'

async function reopen(toSignIn: () => unknown): Promise<void> {
  const { runningWork, session } = appState()
  const question = {
    title: 'Há trabalho em andamento',
    message: `Abrir a cópia de campo encerra a sua sessão, e pode interromper: ${runningWork.join(', ')}.`,
    confirmLabel: 'Abrir mesmo assim',
    danger: true,
  }
  if (runningWork.length > 0 && !(await confirm(question))) return
  if (!session.user) toSignIn()
  await call('field.reopen').catch(notifyError)
}

export function ReopenButton(props: ButtonProps) {
  const navigate = useNavigate()
  return (
    <Button flex="none" {...props} onClick={() => void reopen(() => navigate('/login'))}>
      Abrir a cópia de campo
    </Button>
  )
}
