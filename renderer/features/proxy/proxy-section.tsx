import { Button, Group, Text } from '@mantine/core'
import { useAppState } from '../../ui/app-state.ts'
import { notifyError, notifySuccess } from '../../ui/notify.tsx'
import { useAction } from '../../ui/use-call.ts'

export default function ProxySection() {
  const { using } = useAppState().proxy
  const forget = useAction('proxy.forget', {
    onSuccess: () => notifySuccess('A senha do proxy foi apagada deste computador.'),
    onError: (error) => notifyError(error),
  })
  return (
    <Group justify="space-between">
      <Text size="sm">
        Este computador passa por {using?.address} com o usuário <b>{using?.username}</b>.
      </Text>
      <Button variant="default" loading={forget.isPending} onClick={() => forget.mutate(undefined)}>
        Esquecer a senha
      </Button>
    </Group>
  )
}
