import { Button } from '@mantine/core'
import { IconFileTypePdf, IconPrinter } from '@tabler/icons-react'
import type { DocumentSource } from '../../../preload/channels/documents.ts'
import { useAction } from '../../ui/use-call.ts'
import { TELL_PRINTED } from '../labels/tell-printed.ts'

export function DocumentButtons({ source, disabled }: { source: DocumentSource; disabled?: boolean }) {
  const print = useAction('documents.print', TELL_PRINTED)
  const button = (output: 'printer' | 'pdf') => ({
    variant: 'default',
    disabled: disabled || print.isPending,
    loading: print.isPending && print.variables.output === output,
    onClick: () => print.mutate({ source, output }),
  })
  return (
    <>
      <Button leftSection={<IconPrinter size={16} />} {...button('printer')}>
        Imprimir
      </Button>
      <Button leftSection={<IconFileTypePdf size={16} />} {...button('pdf')}>
        Salvar em PDF
      </Button>
    </>
  )
}
