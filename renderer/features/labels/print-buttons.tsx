import { Button, Group } from '@mantine/core'
import { IconFileTypePdf, IconPrinter } from '@tabler/icons-react'
import { useMutation } from '@tanstack/react-query'
import { useEffect, useRef, useState } from 'react'
import type { Printed, TubeProgress } from '../../../preload/channels/tubes.ts'
import type { CallOptions } from '../../ui/call.ts'
import { notifySaved, notifySuccess } from '../../ui/notify.tsx'
import { ErrorAlert } from '../../ui/states.tsx'
import { JobProgress } from './job-progress.tsx'

interface Props {
  disabled: boolean
  print(output: 'printer' | 'pdf', options: CallOptions<TubeProgress>): Promise<Printed>
  onClose(): void
}

export function PrintButtons({ disabled, print, onClose }: Props) {
  const [progress, setProgress] = useState<TubeProgress | null>(null)
  const running = useRef<AbortController>(null)
  // Closing the dialog cancels too: thousands of labels must not come out of the printer unannounced.
  useEffect(() => () => running.current?.abort(), [])
  const job = useMutation({
    mutationFn(output: 'printer' | 'pdf') {
      setProgress(null)
      running.current = new AbortController()
      return print(output, { signal: running.current.signal, onProgress: setProgress })
    },
    onSuccess(outcome) {
      if (outcome === 'printed') notifySuccess('Enviado para a impressora.')
      else if (outcome) notifySaved(outcome)
    },
  })
  const button = (output: 'printer' | 'pdf') => ({
    disabled: disabled || job.isPending,
    loading: job.isPending && job.variables === output,
    onClick: () => job.mutate(output),
  })
  return (
    <>
      <ErrorAlert error={job.error?.code === 'CANCELLED' ? null : job.error} />
      <Group justify="flex-end" gap="xs" wrap="nowrap">
        {job.isPending && progress && (
          <JobProgress progress={progress} noun="etiqueta" onCancel={() => running.current?.abort()} />
        )}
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
