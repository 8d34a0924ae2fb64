import { Button, type ButtonProps } from '@mantine/core'
import { IconDownload } from '@tabler/icons-react'
import { notifyError, notifySaved } from '../../ui/notify.tsx'
import { useAction } from '../../ui/use-call.ts'

export function TemplateButton(props: ButtonProps) {
  const save = useAction('exports.saveTemplate', {
    onSuccess: (file) => file && notifySaved(file),
    onError: (error) => notifyError(error),
  })
  return (
    <Button
      variant="default"
      leftSection={<IconDownload size={16} />}
      loading={save.isPending}
      onClick={() => save.mutate()}
      {...props}
    >
      Baixar template
    </Button>
  )
}
