import { Button } from '@mantine/core'
import { IconDownload } from '@tabler/icons-react'
import { notifyError, notifySaved } from '../../ui/notify.tsx'
import { useAction } from '../../ui/use-call.ts'

export function SaveRefusedButton({ fileId }: { fileId: string }) {
  const save = useAction('imports.saveRefused', {
    onSuccess: (saved) => saved && notifySaved(saved),
    onError: (error) => notifyError(error, 'Erro ao salvar as linhas recusadas'),
  })
  return (
    <Button
      variant="default"
      leftSection={<IconDownload size={16} />}
      loading={save.isPending}
      onClick={() => save.mutate({ fileId })}
    >
      Salvar linhas recusadas
    </Button>
  )
}
