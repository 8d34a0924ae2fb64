import { Button, Code, Group, Stack, Text } from '@mantine/core'
import { modals } from '@mantine/modals'
import { RECOVERY_CODE_CARE, RECOVERY_CODE_USE } from '../../electron/domain/accounts/recovery-code.ts'
import { call } from './call.ts'
import { notifyError } from './notify.tsx'
import { ErrorAlert } from './states.tsx'
import { useAction } from './use-call.ts'

const DIALOG = 'recovery-code'

function RecoveryCode({ code }: { code: string }) {
  const print = useAction('recoveryCode.print')
  return (
    <Stack gap="sm">
      <Text size="sm">{RECOVERY_CODE_USE}</Text>
      <Code block fz="xl" ta="center">
        {code}
      </Code>
      <Text size="sm">Imprima ou anote o código: ele não será mostrado de novo. {RECOVERY_CODE_CARE}</Text>
      <ErrorAlert error={print.error} />
      <Group justify="flex-end" gap="xs">
        <Button variant="default" data-autofocus onClick={() => print.mutate({ code, output: 'printer' })}>
          Imprimir…
        </Button>
        <Button variant="default" onClick={() => print.mutate({ code, output: 'pdf' })}>
          Salvar em PDF…
        </Button>
        <Button onClick={() => modals.close(DIALOG)}>Já guardei o código</Button>
      </Group>
    </Stack>
  )
}

/** Outlives the page that opened it, which signing in replaces. */
export function showRecoveryCode(code: string): void {
  modals.open({
    modalId: DIALOG,
    title: 'Código de recuperação',
    size: 520,
    withCloseButton: false,
    closeOnClickOutside: false,
    closeOnEscape: false,
    children: <RecoveryCode code={code} />,
  })
}

/** For an administrator who has just chosen `password`, and has no code. */
export function offerRecoveryCode(password: string): Promise<void> {
  return call('recoveryCode.create', { password }).then(
    ({ code }) => showRecoveryCode(code),
    (error: unknown) => notifyError(error),
  )
}
