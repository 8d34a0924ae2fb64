import { Button, Group } from '@mantine/core'
import { IconFileTypePdf, IconPrinter } from '@tabler/icons-react'
import { useMutation } from '@tanstack/react-query'
import type { Printed } from '../../../preload/channels/tubes.ts'
import { notifySaved, notifySuccess } from '../../ui/notify.tsx'
import { ErrorAlert } from '../../ui/states.tsx'

interface Props {
  disabled: boolean
  print(output: 'printer' | 'pdf'): Promise<Printed>
  onClose(): void
}

export function PrintButtons({ disabled, print, onClose }: Props) {
  const job = useMutation({
    mutationFn: print,
    onSuccess(outcome) {
      if (outcome === 'printed') notifySuccess('Enviado para a impressora.')
      else if (outcome) notifySaved(outcome)
    },
  })
  const button = (output: 'printer' | 'pdf') => ({
    disabled,
    loading: job.isPending && job.variables === output,
    onClick: () => job.mutate(output),
  })
  return (
    <>
      <ErrorAlert error={job.error} />
      <Group justify="flex-end" gap="xs">
        <Button variant="default" onClick={onClose}>
          Fechar
        </Button>
        <Button variant="default" leftSection={<IconFileTypePdf size={16} />} {...button('pdf')}>
          Salvar em PDF
        </Button>
        <Button leftSection={<IconPrinter size={16} />} {...button('printer')}>
          Imprimir
        </Button>
      </Group>
    </>
  )
}
