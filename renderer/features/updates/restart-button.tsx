import { Button } from '@mantine/core'
import { notifyError } from '../../ui/notify.tsx'
import { useAction } from '../../ui/use-call.ts'

export function RestartButton({ busy }: { busy: string[] }) {
  const install = useAction('updates.install', { onError: (error) => notifyError(error) })
  return (
    <Button
      size="compact-sm"
      disabled={busy.length > 0}
      loading={install.isPending}
      onClick={() => install.mutate(undefined)}
    >
      Reiniciar e atualizar
    </Button>
  )
}
