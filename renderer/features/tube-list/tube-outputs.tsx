import { Button, Menu } from '@mantine/core'
import { IconFileSpreadsheet, IconPrinter } from '@tabler/icons-react'
import { lazy, Suspense, useState } from 'react'
import type { TubeFilter } from '../../../electron/domain/tube-list/filter.ts'
import type { TubeProgress } from '../../../preload/channels/tubes.ts'
import { useAction } from '../../ui/use-call.ts'
import { JobProgress } from '../labels/job-progress.tsx'
import { LabelDialog } from '../labels/labels-button.tsx'
import { TELL_PRINTED } from '../labels/tell-printed.ts'

const PickListDialog = lazy(() => import('../tubes/pick-list-dialog.tsx'))

/** The spreadsheet, the printed list, the pick list and the labels of exactly the chosen tubes. */
export function TubeOutputs({
  chosen,
  suffix,
  disabled,
}: {
  chosen: TubeFilter
  suffix: string
  disabled: boolean
}) {
  const [dialog, setDialog] = useState<'labels' | 'pick-list' | null>(null)
  const [progress, setProgress] = useState<TubeProgress | null>(null)
  const save = useAction('tubes.export', { ...TELL_PRINTED, onProgress: setProgress })
  const print = useAction('tubes.printList', TELL_PRINTED)
  const button = { variant: 'default', size: 'xs', disabled }
  return (
    <>
      {save.isPending && progress && <JobProgress progress={progress} noun="tubo" onCancel={save.cancel} />}
      <Button
        {...button}
        leftSection={<IconFileSpreadsheet size={14} />}
        loading={save.isPending}
        onClick={() => {
          setProgress(null)
          save.mutate(chosen)
        }}
      >
        Exportar {suffix}
      </Button>
      <Menu withInitialFocusPlaceholder={false}>
        <Menu.Target>
          <Button {...button} leftSection={<IconPrinter size={14} />} loading={print.isPending}>
            Imprimir {suffix}
          </Button>
        </Menu.Target>
        <Menu.Dropdown>
          <Menu.Item onClick={() => setDialog('labels')}>Etiquetas…</Menu.Item>
          <Menu.Item onClick={() => setDialog('pick-list')}>Lista de retirada…</Menu.Item>
          <Menu.Item onClick={() => print.mutate({ chosen, output: 'printer' })}>Lista de tubos…</Menu.Item>
          <Menu.Item onClick={() => print.mutate({ chosen, output: 'pdf' })}>
            Lista de tubos em PDF…
          </Menu.Item>
        </Menu.Dropdown>
      </Menu>
      <Suspense>
        {dialog === 'labels' && <LabelDialog source={{ chosen }} onClose={() => setDialog(null)} />}
        {dialog === 'pick-list' && <PickListDialog source={{ chosen }} onClose={() => setDialog(null)} />}
      </Suspense>
    </>
  )
}
